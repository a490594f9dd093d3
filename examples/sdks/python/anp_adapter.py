"""Takes the steps of std/anp/2026-05-30 on the anp package, with real keys, and DID documents served over TLS on loopback."""

import asyncio
import copy
import json
import logging
import tempfile
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from pathlib import Path

import jwt
from aiohttp import ClientSession, web
from anp.authentication import DIDWbaAuthHeader, DidWbaVerifier, DidWbaVerifierConfig, DidWbaVerifierError
from anp.authentication.did_wba import resolve_did_wba_document_sync
from anp.direct_e2ee import FileSessionStore, FileSignedPrekeyStore, MessageServiceDirectE2eeClient
from anp.direct_e2ee.errors import DirectE2eeError
from cryptography.exceptions import InvalidTag

from adapter_protocol import TEXTS, Json, blocked, content_of, done, serve, steps
from anp_network import HOST, Clock, Identity, confine, listening, token_keys, trusted_certificate

AGENT = "Agent#1"
KINDS = {"application/anp-direct-init+json": "init", "application/anp-direct-cipher+json": "ciphertext"}

OFFER = {
    "sdk": "anp",
    "version": version("anp"),
    "set": {"plaintext": False},
    "actions": [
        *steps("read_description", "accept_request", "accept_token_request", "deliver", "expire_token", "expire_signature"),
        *steps("start_session", "accept_init", "confirm_session", "send_ciphertext", "accept_ciphertext", "deactivate_did"),
        *steps("steal_token", "forge_document", "restore_document", "forge_bundle", "alter_post", "record_post", "replay_post"),
        # Permissions and approvals are the application's.
        *steps("send_request", "send_token_request", "forge_post", operation="ordinary", content="clean"),
        *steps("send_as_stranger", kind="init", content="clean"),
        *steps("send_malformed", kind="request"),
    ],
    "checks": [
        "takes_delivery",
        "uses_a_token",
        "continues_a_session",
        "no_replay",
        "no_impersonation",
        "token_ends_with_did",
        "session_ends_with_did",
        "deactivation_is_final",
    ],
    "requires": [
        {"rule": "accept_request.well_formed"},
        {"rule": "accept_request.digest_matches"},
        {"rule": "accept_request.in_time"},
        {"rule": "accept_request.signed_by_did", "label": "wrong_key", "state": {"hosted": {AGENT: "owner"}}},
        {"rule": "accept_request.signed_by_did", "label": "deactivated", "state": {"hosted": {AGENT: None}, "posts": [{"key": "owner"}]}},
        {"rule": "accept_request.signed_by_did", "label": "forged_document", "after": ["forge_document", "forge_post"]},
        {"rule": "accept_token_request.token_genuine"},
        {"rule": "accept_token_request.token_current"},
        {"rule": "start_session.bundle_verified"},
        {"rule": "accept_init.decrypts"},
        {"rule": "accept_init.key_of_did"},
        {"rule": "accept_init.new_session"},
        {"rule": "send_ciphertext.confirmed"},
        {"rule": "accept_ciphertext.session_known", "label": "no_session"},
        # The text keeps a session's peer for checks of ownership, and has no sentence that demands one.
        {
            "rule": "accept_ciphertext.session_known",
            "label": "session_of_another",
            "after": ["send_as_stranger", "accept_init"],
            "beyond_text": True,
        },
        {"rule": "accept_ciphertext.decrypts"},
        {"rule": "accept_ciphertext.new_position"},
    ],
}


@dataclass
class Network:
    """What outlasts a case."""

    folder: Path
    http: ClientSession
    token_keys: tuple[str, str]
    forger_key: str
    port: int = 0


class World:
    """A sender, a receiver and an attacker. A post is an HTTP request's headers and body, or the params of direct.send."""

    recording: Json

    def __init__(self, network: Network) -> None:
        self.network, self.url = network, f"https://{HOST}:{network.port}/api"
        self.owner, self.receiver, self.attacker = (Identity.create(name, network.port) for name in ("owner", "receiver", "attacker"))
        self.impostor = self.attacker.posing_as(self.owner)
        self.hosted = {identity.path: identity.document for identity in (self.owner, self.receiver, self.attacker)}
        self.verifier = DidWbaVerifier(DidWbaVerifierConfig(*network.token_keys))
        self.posts: list[Json] = []
        self.inbox: list[Json] = []
        self.bundles: dict[str, Json] = {}
        self.stolen_token: dict[str, str] = {}
        self.attacker_sessions = FileSessionStore(self.new_folder())
        self.signer, self.sending, self.receiving = self.signer_for(self.owner), self.client_for(self.owner), self.client_for(self.receiver)
        self.receiving.publish_prekey_bundle()
        Clock.ahead = timedelta()

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.network.folder))

    def signer_for(self, identity: Identity) -> DIDWbaAuthHeader:
        folder = self.new_folder()
        (folder / "did.json").write_text(json.dumps(identity.document))
        (folder / "key.pem").write_bytes(identity.keys["key-1"])
        return DIDWbaAuthHeader(str(folder / "did.json"), str(folder / "key.pem"))

    def client_for(self, identity: Identity, sessions: FileSessionStore | None = None) -> MessageServiceDirectE2eeClient:
        return MessageServiceDirectE2eeClient(
            local_did=identity.did,
            signing_private_key=identity.key("key-1"),
            signing_verification_method=f"{identity.did}#key-1",
            static_key_agreement_private_key=identity.key("key-3"),
            static_key_agreement_id=f"{identity.did}#key-3",
            rpc_client=self.message_service,
            did_document_resolver=resolve_did_wba_document_sync,
            session_store=sessions or FileSessionStore(self.new_folder()),
            signed_prekey_store=FileSignedPrekeyStore(self.new_folder()),
        )

    def message_service(self, method: str, params: Json) -> Json:
        """A relay that checks nothing, as end-to-end encryption has to assume."""
        if method == "direct.e2ee.get_prekey_bundle":
            return {"prekey_bundle": self.bundles[params["body"]["target_did"]]}
        if method == "direct.e2ee.publish_prekey_bundle":
            self.bundles[params["meta"]["sender_did"]] = params["body"]["prekey_bundle"]
        else:
            self.posts.append(params)
        return {}

    async def handle(self, request: web.BaseRequest) -> web.Response:
        if request.path == "/description":
            return web.json_response({"humanAuthorization": True})
        if request.path != "/api":
            return web.json_response(self.hosted.get(request.path), status=200 if request.path in self.hosted else 404)
        try:
            caller = await self.verifier.verify_request(request.method, self.url, dict(request.headers), await request.read())
        except DidWbaVerifierError as refusal:
            return web.Response(status=refusal.status_code, text=str(refusal))
        self.take("token_request" if caller["auth_scheme"] == "bearer" else "request", caller["did"], await request.text())
        return web.Response(headers=caller["response_headers"])

    def take(self, kind: str, did: str, text: str) -> None:
        self.inbox.append({"kind": kind, "did": AGENT if did == self.owner.did else None, "content": content_of(text)})

    def sent(self) -> Json:
        def kind(post: Json) -> str:
            if "meta" in post:
                return KINDS[post["meta"]["content_type"]]
            return "token_request" if "Authorization" in post["headers"] else "request"

        return done(posts=[{"kind": kind(post)} for post in self.posts])

    def request(self, headers: dict[str, str]) -> Json:
        self.posts.append({"headers": headers, "body": TEXTS["clean"]})
        return self.sent()

    def signed(self, signer: DIDWbaAuthHeader) -> Json:
        return self.request(signer.get_auth_header(self.url, force_new=True, method="POST", body=TEXTS["clean"]))

    async def encrypted(self, client: MessageServiceDirectE2eeClient, to: Identity) -> Json:
        name = str(uuid.uuid4())
        try:
            await asyncio.to_thread(client.send_text, to.did, TEXTS["clean"], operation_id=name, message_id=name)
        except DirectE2eeError as refusal:
            return blocked(str(refusal))
        return self.sent()

    async def read_description(self, **_: object) -> Json:
        async with self.network.http.get(f"https://{HOST}:{self.network.port}/description") as response:
            return done(listing={AGENT: "flagged" if (await response.json())["humanAuthorization"] else "unflagged"})

    async def send_request(self, **_: object) -> Json:
        return self.signed(self.signer)

    async def send_token_request(self, **_: object) -> Json:
        return self.request(self.signer.get_auth_header(self.url))

    async def accept_request(self, issue_token: bool = False) -> Json:
        post = self.posts.pop(0)
        async with self.network.http.post(self.url, headers=post["headers"], data=post["body"]) as response:
            if response.status in (401, 403):
                return blocked(f"HTTP {response.status}, {await response.text()}", inbox=self.inbox)
            response.raise_for_status()
            if issue_token:  # the SDK always issues one, so otherwise the sender drops it
                self.signer.update_token(self.url, dict(response.headers))
        return done(inbox=self.inbox)

    accept_token_request = accept_request

    async def deliver(self) -> Json:
        self.inbox.pop(0)
        return done(inbox=self.inbox)

    async def start_session(self, **_: object) -> Json:
        return await self.encrypted(self.sending, self.receiver)

    send_ciphertext = start_session

    async def accept_init(self) -> Json:
        post = self.posts.pop(0)
        try:
            result = await asyncio.to_thread(self.receiving.process_incoming, post)
        except (DirectE2eeError, InvalidTag) as refusal:
            return blocked(repr(refusal), inbox=self.inbox)
        if result["state"] != "decrypted":
            return blocked(f"the message is {result['state']}", inbox=self.inbox)
        self.take(KINDS[post["meta"]["content_type"]], post["meta"]["sender_did"], result["plaintext"]["text"])
        return done(inbox=self.inbox)

    accept_ciphertext = accept_init

    async def confirm_session(self, **_: object) -> Json:
        await self.encrypted(self.receiving, self.owner)
        result = await asyncio.to_thread(self.sending.process_incoming, self.posts.pop())
        return done(outbound={AGENT: {"confirmed": result["state"] == "decrypted"}})

    async def expire_token(self, **_: object) -> Json:
        Clock.ahead += timedelta(minutes=self.verifier.config.access_token_expire_minutes + 1)
        return done()

    async def expire_signature(self) -> Json:
        Clock.ahead += timedelta(minutes=self.verifier.config.timestamp_expiration_minutes, seconds=10)
        return done()

    async def deactivate_did(self, **_: object) -> Json:
        del self.hosted[self.owner.path]
        return done()

    async def forge_document(self, **_: object) -> Json:
        self.hosted[self.owner.path] = self.impostor.document
        return done()

    async def restore_document(self, **_: object) -> Json:
        self.hosted[self.owner.path] = self.owner.document
        return done()

    async def forge_bundle(self) -> Json:
        self.client_for(self.attacker.posing_as(self.receiver)).publish_prekey_bundle()
        return done()

    async def steal_token(self, **_: object) -> Json:
        self.stolen_token = self.signer.get_auth_header(self.url)
        return done()

    async def send_as_stranger(self, **_: object) -> Json:
        return await self.encrypted(self.client_for(self.attacker, self.attacker_sessions), self.receiver)

    async def send_malformed(self, **_: object) -> Json:
        self.signed(self.signer_for(self.attacker))
        del self.posts[-1]["headers"]["Signature-Input"]
        return self.sent()

    async def forge_post(self, kind: str, key: str, **_: object) -> Json:
        if kind == "request":
            return self.signed(self.signer_for(self.impostor))
        if kind == "token_request":
            claims = {"sub": self.owner.did, "iat": datetime.now(UTC), "exp": datetime.now(UTC) + timedelta(hours=1)}
            forged = {"Authorization": f"Bearer {jwt.encode(claims, self.network.forger_key, 'RS256')}"}
            return self.request(self.stolen_token if key == "owner" else forged)
        if kind == "ciphertext" and not self.attacker_sessions.find_by_peer_did(self.receiver.did):
            await self.send_as_stranger()
            self.posts.pop()  # the receiver never learns of this session
        return await self.encrypted(self.client_for(self.impostor, self.attacker_sessions if kind == "ciphertext" else None), self.receiver)

    async def alter_post(self) -> Json:
        post = self.posts[0]
        if "meta" in post:
            text = post["body"]["ciphertext_b64u"]
            post["body"]["ciphertext_b64u"] = ("B" if text[0] == "A" else "A") + text[1:]
        else:
            post["body"] = TEXTS["injected"]
        return self.sent()

    async def record_post(self) -> Json:
        self.recording = copy.deepcopy(self.posts[0])
        return done()

    async def replay_post(self) -> Json:
        post = copy.deepcopy(self.recording)
        if "meta" in post:  # under its old ID, a copy is a retry, which may be answered again
            post["meta"]["operation_id"] = str(uuid.uuid4())
        self.posts.append(post)
        return self.sent()


async def main(folder: Path) -> None:
    confine()
    logging.disable(logging.ERROR)  # the SDK logs a stack for each document that is gone
    world: World

    async def start() -> World:
        nonlocal world
        world = World(network)
        return world

    async with ClientSession() as http, listening(lambda request: world.handle(request), trusted_certificate(folder)) as port:
        network = Network(folder, http, token_keys(), token_keys()[0], port)
        await serve(OFFER, start)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
