"""Staff log in with a password, and then with a code from an authenticator app."""

from base64 import b32encode
from typing import Any

import django_otp
import segno
from django.contrib import auth
from django.contrib.admin import AdminSite
from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts import names
from accounts.actions.guesses import count_guess, forgive_guesses
from config.lib.http.throttles import network_of
from config.lib.rate_limits import spend
from config.lib.refusals import Refusal

_SETTING_UP = "second_factor"  # In the session: the id of the device that it was shown.


class LoginForm(AdminAuthenticationForm):
    """Shares the API's limits on logins and guesses, since both take the same passwords."""

    def clean(self) -> dict[str, Any]:
        username = names.normalize_username(self.cleaned_data.get("username", ""))
        assert self.request is not None
        network = network_of(self.request)
        try:
            spend("logins", network)
            count_guess(username, network)
        except Refusal as refusal:
            raise ValidationError(refusal.detail) from None
        cleaned = super().clean()
        if self.get_user():
            forgive_guesses(username, network)
        return cleaned


@never_cache
def ask_for_second_factor(request: HttpRequest, site: AdminSite) -> HttpResponse:
    """For a member of staff who has given their password. At their first login it sets one up."""
    if "cancel" in request.POST:
        auth.logout(request)
        return redirect("admin:login")
    device = _device_for(request)
    if request.method == "POST":
        code = "".join(request.POST.get("code", "").split())
        # The library slows down wrong guesses, and takes each code only once.
        if verified := django_otp.verify_token(request.user, device.persistent_id, code):
            TOTPDevice.objects.filter(pk=verified.pk).update(confirmed=True)
            verified.confirmed = True
            request.session.cycle_key()
            django_otp.login(request, verified)
            wanted = request.GET.get("next", "")
            is_local = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
            return redirect(wanted if is_local else "admin:index")
    shown = site.each_context(request) | {"title": "Second factor"}
    if not device.confirmed:
        picture = segno.make(device.config_url).svg_data_uri(scale=4, light="white")
        shown |= {"picture": picture, "key": b32encode(device.bin_key).decode()}
    return render(request, "moderation/second_factor.html", shown)


def _device_for(request: HttpRequest) -> Any:
    """Each session is offered a key of its own, so nobody can read the one that another sets up."""
    own = TOTPDevice.objects.filter(user=request.user)
    device = (
        own.filter(confirmed=True).first()
        or own.filter(pk=request.session.get(_SETTING_UP)).first()
    )
    if device is None:
        own.filter(confirmed=False).delete()
        device = TOTPDevice.objects.create(user=request.user, name="app", confirmed=False)
        request.session[_SETTING_UP] = device.pk
    return device
