"""Stand-ins on loopback for a browser's push service, for Expo and for a webhook's receiver."""

import base64
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from typing import NamedTuple

import jwt
import standardwebhooks

from tests.system.process import missing


class StandIn(ThreadingHTTPServer):
    """`answer` gives a status, a body and perhaps headers, or None to hang up without a word."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if answer := self.server.answer(self.path, self.headers, body):
            self.write(*answer)

    def write(self, status, body=None, headers=None):
        content = b"" if body is None else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class WebPush(NamedTuple):
    to: str
    headers: dict
    claims: dict
    server_key: str
    text: str

    @property
    def notification(self):
        return json.loads(self.text)["notification"]


class PushService(StandIn):
    """It checks the VAPID signature as a push service does, and decrypts as a browser does."""

    def __init__(self):
        if not find_spec("pywebpush"):
            missing("pywebpush")
        super().__init__()
        self.pushes, self.browsers, self.reply = [], {}, lambda: (201,)

    def subscribe(self, name):
        from cryptography.hazmat.primitives.asymmetric import ec
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

        key, secret = self.browsers[name] = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encode(point), "auth": encode(secret)}
        return {"endpoint": f"{self.url}/{name}", "expirationTime": None, "keys": keys}

    def answer(self, path, headers, body):
        import http_ece
        from cryptography.hazmat.primitives.asymmetric import ec

        key, secret = self.browsers[path[1:]]
        scheme, _, rest = headers["Authorization"].partition(" ")
        vapid = dict(part.strip().split("=") for part in rest.split(","))
        point = base64.urlsafe_b64decode(vapid["k"] + "==")
        signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        claims = jwt.decode(vapid["t"], signer, ["ES256"], audience=self.url)
        assert (scheme, headers["Content-Encoding"]) == ("vapid", "aes128gcm")
        assert len(body) <= 4096
        text = http_ece.decrypt(body, private_key=key, auth_secret=secret).decode()
        self.pushes.append(WebPush(path[1:], dict(headers), claims, vapid["k"], text))
        return self.reply()

    def take(self):
        taken, self.pushes = self.pushes, []
        return sorted((push.to, push.notification["data"]["type"]) for push in taken)


class Expo(StandIn):
    """A token is `ExponentPushToken[NAME]`, or `ExponentPushToken[APP/NAME]` for another app."""

    def __init__(self):
        super().__init__()
        self.calls, self.messages, self.tokens_seen = [], [], []
        self.in_tickets, self.in_receipts = {}, {}  # The errors, by name.
        self.outage, self.has_receipts = None, True

    def answer(self, path, headers, body):
        self.tokens_seen.append(headers["Authorization"])
        if self.outage:
            return self.outage
        if path == "/--/api/v2/push/getReceipts":
            ids = json.loads(body)["ids"] if self.has_receipts else []
            return 200, {"data": {name: report(self.in_receipts.get(name)) for name in ids}}
        assert path == "/--/api/v2/push/send"
        messages, apps = json.loads(body), {}
        self.calls.append(len(messages))
        for message in messages:
            apps.setdefault(name_in(message).rpartition("/")[0], []).append(message["to"])
        if len(messages) > 100:
            return 400, {"errors": [{"code": "PUSH_TOO_MANY_NOTIFICATIONS"}]}
        if len(apps) > 1:
            return 400, {"errors": [{"code": "PUSH_TOO_MANY_EXPERIENCE_IDS", "details": apps}]}
        self.messages += messages
        names = map(name_in, messages)
        return 200, {"data": [report(self.in_tickets.get(name), id=name) for name in names]}

    def take(self):
        taken, self.messages = self.messages, []
        return sorted((name_in(message), message["data"]["type"]) for message in taken)


class Receiver(StandIn):
    SECRET = "whsec_" + base64.b64encode(b"a secret that is only for tests.").decode()

    def __init__(self):
        super().__init__()
        self.events, self.ids, self.reply = [], [], (204,)

    def answer(self, path, headers, body):
        reply = self.reply
        self.events.append(standardwebhooks.Webhook(self.SECRET).verify(body, dict(headers)))
        self.ids.append(headers["webhook-id"])
        return reply


def encode(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def name_in(message):
    return message["to"].removeprefix("ExponentPushToken[").removesuffix("]")


def report(error, **more):
    if error:
        return {"status": "error", "message": "It failed.", "details": {"error": error}}
    return {"status": "ok", **more}
