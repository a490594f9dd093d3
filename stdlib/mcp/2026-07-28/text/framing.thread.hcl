clause "clean_stdout" {
  source   = source.stdio
  modality = "must"
  actor    = actor.server
  summary  = "A server's output holds nothing but messages."
  span     = "sha256:b564d3a4e677499b169254d1bd5e3d2ca940ae1325770739ce5b959d763a5934"
}

clause "clean_stdin" {
  source   = source.stdio
  modality = "must"
  actor    = actor.client
  summary  = "A server's input holds nothing but messages."
  span     = "sha256:2f07ce205bdb2294716cf0c862dc27c0dea817139f9befa51363ad8fba72b208"
}

clause "single_messages" {
  source   = source.transports
  anchor   = "sending-messages"
  modality = "must"
  summary  = "Messages travel one at a time, never in an array."
  span     = "sha256:b4cf1ecb83830229fea6c91664aaa173fd23438e20c5e3eff0b23a647aaf2749"
}

clause "post_messages" {
  source   = source.transports
  anchor   = "sending-messages"
  modality = "must"
  actor    = actor.client
  summary  = "A client's messages are posted."
  span     = "sha256:5c3ff724d1628032199fa3cc8dd62d0d5f55a9ee28d94c4aa64d8155c239db55"
}

clause "accept_both_types" {
  source   = source.transports
  anchor   = "sending-messages"
  modality = "must"
  actor    = actor.client
  summary  = "A post says that it takes JSON and event streams alike."
  span     = "sha256:26b205d506684c79ff7dffe26e99dcd2219c91f9746679635b2b270efc4aa3ca"
}

clause "accept_with_202" {
  source   = source.transports
  anchor   = "sending-messages"
  modality = "must"
  actor    = actor.server
  summary  = "A posted notification gets status 202 and nothing else."
  span     = "sha256:080bb77b80615bfb0d4b09b487dcf709923b66a2682e9027e95ec819fee88ae2"
}

clause "answer_as_json_or_stream" {
  source   = source.transports
  anchor   = "sending-messages"
  modality = "must"
  actor    = actor.server
  summary  = "A request is answered with JSON or with an event stream."
  span     = "sha256:08eb07122fc71201273fcc2901fdd64e852e7bfaca2548e3d82b814ba3cdf8cf"
}

clause "notices_on_own_stream" {
  source   = source.transports
  anchor   = "receiving-messages"
  modality = "must"
  actor    = actor.server
  summary  = "What comes on a request's stream is about that request."
  span     = "sha256:dd70e105f8ca357e19c0615076a64dc54f2679bfa3dcabf5a611479eec719b1e"
}

clause "close_cancels" {
  source   = source.transports
  anchor   = "cancellation"
  modality = "must"
  actor    = actor.server
  summary  = "A client cancels a request by closing its stream."
  span     = "sha256:7f24bfb635fbbdcbf5f16edcb3f2c563f7af58571fd89208164eb13791992473"
}

clause "header_has_body_version" {
  source   = source.transports
  anchor   = "protocol-version-header"
  modality = "must"
  actor    = actor.client
  summary  = "The version in the header is the one in the message."
  span     = "sha256:c98a052d3cce4fccce743597b4c2d91bb639cd3409f7ca6bf7f0a9ad48dcf8ac"
}

clause "mismatch_gets_400" {
  source   = source.transports
  anchor   = "server-validation"
  modality = "must"
  actor    = actor.server
  summary  = "Headers that disagree with the body get status 400 and error -32020."
  span     = "sha256:c0d41a0745f1768a8ea5944cbdb63cb0eb74785782253d60338a9db934db8378"
}

clause "unsupported_version_gets_400" {
  source   = source.transports
  anchor   = "protocol-version-header"
  modality = "must"
  actor    = actor.server
  summary  = "A version that the server lacks gets status 400."
  span     = "sha256:de8d8c3b248e364a7646cdb52e2ef20ddaa4a14c10017bfd359fbc0c9e5e0be9"
}

clause "unknown_method_gets_404" {
  source   = source.transports
  anchor   = "protocol-version-header"
  modality = "must"
  actor    = actor.server
  summary  = "A method that the server lacks gets status 404."
  span     = "sha256:f0a66115fc9783ea42b07594d0f437fab1f2830a4b4dac8d22af20dec0a55ebd"
}

clause "bad_meta_gets_400" {
  source   = source.base
  anchor   = "_meta"
  modality = "must"
  actor    = actor.server
  summary  = "A request that is refused for what its metadata lacks gets status 400."
  span     = "sha256:25cf274a0d86b45133d925ca409c4b5bcf45dc03959832bbc97ae585a68b6a0a"
}
