"""Google's token service and Firebase's send call, on loopback, with a key made up for them."""

import json
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec

from tests.system.process import missing

ACCESS_TOKEN = "made-up"


class Firebase(ThreadingHTTPServer):
    def __init__(self, folder):
        if not find_spec("firebase_admin"):
            missing("firebase-admin")
        super().__init__(("127.0.0.1", 0), Handler)
        self.messages = []  # Every one that was offered, refused or not.
        self.answers = {}  # By address: a `failure`, or a function that is run first.
        self.signs_in = True
        url = f"http://127.0.0.1:{self.server_port}"
        self.send_url = url + "/v1/projects/{0}/messages:send"
        self.key_file = folder / "firebase.json"
        key = {
            "type": "service_account",
            "project_id": "cards",
            "client_email": "push@cards.invalid",
            "private_key": private_key(),
            "token_uri": f"{url}/token",
        }
        self.key_file.write_text(json.dumps(key))

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def take(self):
        """The messages since the last call, as sorted (address, type)."""
        taken, self.messages = self.messages, []
        return sorted((address_of(message), message["data"]["type"]) for message in taken)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/token":
            if not self.server.signs_in:
                return self.answer(400, {"error": "invalid_grant"})
            return self.answer(200, {"access_token": ACCESS_TOKEN, "expires_in": 3600})
        assert self.path == "/v1/projects/cards/messages:send"
        assert self.headers["Authorization"] == f"Bearer {ACCESS_TOKEN}"
        message = json.loads(body)["message"]
        self.server.messages.append(message)
        answer = self.server.answers.get(address_of(message))
        if callable(answer):
            answer()
            return None  # It hangs up without a word.
        return self.answer(*answer or (200, {"name": "projects/cards/messages/1"}))

    def answer(self, status, body, headers=None):
        content = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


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

    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return key.private_bytes(*form, serialization.NoEncryption()).decode()
