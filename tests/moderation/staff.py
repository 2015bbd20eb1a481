"""Members of staff at the admin, without a browser."""

from django import test
from django.contrib.auth.models import Group
from django_otp import DEVICE_ID_SESSION_KEY
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.models import User

PASSWORD = "a long password"


class Staff(test.Client):
    """They have passed both factors. With no group, they are a superuser."""

    def __init__(self, username="root", *groups):
        super().__init__()
        self.user = User.objects.create_superuser(username, PASSWORD)
        if groups:
            User.objects.filter(pk=self.user.pk).update(is_superuser=False)
            self.user.groups.set(Group.objects.filter(name__in=groups))
        self.force_login(self.user)
        session = self.session
        session[DEVICE_ID_SESSION_KEY] = TOTPDevice.objects.create(user=self.user).persistent_id
        session.set_expiry(10**8)  # Tests let days pass.
        session.save()

    def page(self, kind, id):
        return self.get(f"{path_of(kind)}{id}/change/")

    def search(self, kind, term):
        found = self.get(path_of(kind), {"q": term}).context["cl"].result_list
        return {str(row.pk) for row in found}

    def ask(self, kind, id, button, reason="Be kind.", **fields):
        return self.post(f"{path_of(kind)}{id}/do/{button}/", {"reason": reason, **fields})

    def do(self, *what, **fields):
        answer = self.ask(*what, **fields)
        assert answer.status_code == 302, answer.context and answer.context["form"].errors


def path_of(kind):
    return f"/admin/{'games' if kind == 'game' else 'accounts'}/{kind}/"
