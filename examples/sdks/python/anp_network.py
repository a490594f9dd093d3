"""What the anp package leaves to its application: a host for DID documents, an HTTP interface, keys and a clock."""

import json
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path
from typing import Any, ClassVar, Self

from aiohttp import connector, web
from anp.authentication import create_did_wba_document, did_wba_verifier
from anp.proof import generate_w3c_proof
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat, load_pem_private_key

from adapter_protocol import Json

HOST = "localhost"  # a DID cannot name an IP address


class Clock(datetime):
    """The verifier's clock, which can be put forward so that nothing waits for an expiry."""

    ahead: ClassVar[timedelta] = timedelta()

    @classmethod
    def now(cls, tz: tzinfo | None = None) -> Self:
        return super().now(tz) + cls.ahead


def confine() -> None:
    """Let no name resolve but this machine's own, and give the verifier its clock."""
    lookup = socket.getaddrinfo

    def local_only(host: str, *rest: Any, **options: Any) -> object:  # noqa: ANN401
        if host not in (HOST, "127.0.0.1"):
            raise OSError(f"{host} is not on this machine")
        return lookup("127.0.0.1", *rest, **options)

    socket.getaddrinfo = local_only  # type: ignore[assignment]
    did_wba_verifier.datetime = Clock


def trusted_certificate(folder: Path) -> ssl.SSLContext:
    """Make a certificate for HOST that this process alone trusts. The SDK's resolver insists on TLS, and takes no roots."""
    key, name, now = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string(f"CN={HOST}"), datetime.now(UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(hours=1), now + timedelta(hours=1))
    pem = (
        builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(HOST)]), False)
        .sign(key, hashes.SHA256())
        .public_bytes(Encoding.PEM)
    )
    (folder / "tls.pem").write_bytes(pem + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    connector._SSL_CONTEXT_VERIFIED.load_verify_locations(cadata=pem.decode())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "tls.pem")
    return context


@asynccontextmanager
async def listening(handler: Callable[[web.BaseRequest], Awaitable[web.Response]], tls: ssl.SSLContext) -> AsyncIterator[int]:
    runner = web.ServerRunner(web.Server(handler))
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


def token_keys() -> tuple[str, str]:
    """Make a private and a public key for the verifier's default algorithm."""
    key = rsa.generate_private_key(65537, 2048)
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return private.decode(), key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()


@dataclass
class Identity:
    """A key-bound DID's document, with private keys by their fragment."""

    document: Json
    keys: dict[str, bytes]

    @classmethod
    def create(cls, name: str, port: int) -> Self:
        document, pairs = create_did_wba_document(HOST, port=port, path_segments=[name])
        return cls(document, {fragment: private for fragment, (private, _) in pairs.items()})

    @property
    def did(self) -> str:
        return str(self.document["id"])

    @property
    def path(self) -> str:
        return "/".join(["", *self.did.split(":")[3:], "did.json"])

    def key(self, fragment: str) -> Any:  # noqa: ANN401
        return load_pem_private_key(self.keys[fragment], None)

    def posing_as(self, victim: Self) -> "Identity":
        """These keys under the victim's DID, in a document whose only flaw is that the DID names another key."""
        document = json.loads(json.dumps(self.document).replace(self.did, victim.did))
        old = document.pop("proof")
        signed = generate_w3c_proof(
            document,
            self.key("key-1"),
            old["verificationMethod"],
            old["proofPurpose"],
            proof_type=old["type"],
            cryptosuite=old["cryptosuite"],
        )
        return Identity(signed, self.keys)
