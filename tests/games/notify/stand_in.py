"""Google's token service and Firebase's send call, on loopback, with a key made up for them."""

import json
from functools import cache
from importlib.util import find_spec

from tests.games.notify.services import StandIn
from tests.system.process import missing

ACCESS_TOKEN = "made-up"


class Firebase(StandIn):
    def __init__(self, folder):
        if not find_spec("firebase_admin"):
            missing("firebase-admin")
        super().__init__()
        self.messages = []  # Every one that was offered, refused or not.
        self.answers = {}  # By address: a `failure`, or a function that is run first.
        self.signs_in = True
        self.send_url = self.url + "/v1/projects/{0}/messages:send"
        self.key_file = folder / "firebase.json"
        key = {
            "type": "service_account",
            "project_id": "cards",
            "client_email": "push@cards.invalid",
            "private_key": private_key(),
            "token_uri": f"{self.url}/token",
        }
        self.key_file.write_text(json.dumps(key))

    def take(self):
        """The messages since the last call, as sorted (address, type)."""
        taken, self.messages = self.messages, []
        return sorted((address_of(message), message["data"]["type"]) for message in taken)

    def answer(self, path, headers, body):
        if path == "/token":
            if not self.signs_in:
                return 400, {"error": "invalid_grant"}
            return 200, {"access_token": ACCESS_TOKEN, "expires_in": 3600}
        assert path == "/v1/projects/cards/messages:send"
        assert headers["Authorization"] == f"Bearer {ACCESS_TOKEN}"
        message = json.loads(body)["message"]
        self.messages.append(message)
        answer = self.answers.get(address_of(message))
        if callable(answer):
            answer()
            return None
        return answer or (200, {"name": "projects/cards/messages/1"})


def failure(status, code, field=None, retry_after=None, says=None, apple=None):
    """An error in the form of firebase.google.com/docs/cloud-messaging/error-codes."""
    details = [{"@type": "type.googleapis.com/google.firebase.fcm.v1.FcmError", "errorCode": code}]
    if field:
        bad_request = "type.googleapis.com/google.rpc.BadRequest"
        details.append({"@type": bad_request, "fieldViolations": [{"field": field}]})
    if apple:
        apns_error = "type.googleapis.com/google.firebase.fcm.v1.ApnsError"
        details.append({"@type": apns_error, "statusCode": status, "reason": apple})
    error = {"code": status, "message": says or code, "details": details}
    return status, {"error": error}, retry_after and {"Retry-After": retry_after}


def address_of(message):
    return message.get("token") or message["fid"]


@cache
def private_key():
    from cryptography.hazmat.primitives import serialization
    from cryptography.hazmat.primitives.asymmetric import rsa

    key = rsa.generate_private_key(public_exponent=65537, key_size=1024)  # Each test loads it.
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return key.private_bytes(*form, serialization.NoEncryption()).decode()
