"""An SMTP server for tests, which delivers into one Maildir for each recipient: smtp_server.py PORT FOLDER SECRET.

Like a real one, it writes Return-Path and Authentication-Results above the headers that it was sent. With no DNS to
ask, DMARC passes when the envelope's domain is that of From. A recipient named "nobody" does not exist.
"""

import mailbox
import signal
import ssl
import sys
from base64 import b64decode
from email import message_from_bytes
from email.utils import parseaddr

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

port, folder, secret = sys.argv[1:]


class Handler:
    async def auth_XOAUTH2(self, server, args):
        return AuthResult(success=f"auth=Bearer {secret}\1" in b64decode(args[1]).decode(), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 5.1.1 No such user"
        if not session.authenticated and not address.endswith("@lender.example"):
            return "554 5.7.1 Relaying needs a sign-in"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        sender = envelope.mail_from.strip("<>")
        domain = parseaddr(str(message_from_bytes(envelope.content)["From"]))[1].split("@")[-1]
        result = "pass" if sender.split("@")[-1] == domain else "fail"
        stamp = f"Return-Path: <{sender}>\nAuthentication-Results: mx.lender.example;\n dmarc={result} header.from={domain}\n"
        for recipient in envelope.rcpt_tos:
            mailbox.Maildir(f"{folder}/{recipient}").add(stamp.encode() + envelope.content.replace(b"\r\n", b"\n"))
        return "250 OK"


def check_password(server, session, envelope, mechanism, login):
    return AuthResult(success=login.password.decode() == secret, handled=False)


tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
tls.load_cert_chain(f"{folder}/certificate.pem", f"{folder}/key.pem")
options = {"authenticator": check_password, "auth_require_tls": False, "tls_context": tls}
Controller(Handler(), "127.0.0.1", int(port), ready_timeout=60, **options).start()
signal.pause()
