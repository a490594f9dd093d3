clause "clean_stdout" {
  source   = source.transports
  anchor   = "stdio"
  modality = "must"
  actor    = actor.server
  summary  = "A server's output holds nothing but messages."
  span     = "sha256:c4de57b5bd19b309244be75511f77a5ca4229d4b3b5154bc8f37dd73eb5b7935"
}

clause "clean_stdin" {
  source   = source.transports
  anchor   = "stdio"
  modality = "must"
  actor    = actor.client
  summary  = "A server's input holds nothing but messages."
  span     = "sha256:22c80c56d1ee9709cf6b439d68a094c7e54254e6436eec1254751947a0ccab92"
}

clause "single_messages" {
  source   = source.base
  anchor   = "batching"
  modality = "may"
  summary  = "Messages can travel several to an array."
  span     = "sha256:008e5fdf8dce933eef84e0fc8993482d361b304cf296ee86c75011a5995b7d12"
}

clause "post_messages" {
  source   = source.transports
  anchor   = "sending-messages-to-the-server"
  modality = "must"
  actor    = actor.client
  summary  = "A client's messages are posted."
  span     = "sha256:3b694dd0514098a11e56a4ac4da8cfee438a1781827eda2fc1de0c732d5bbaae"
}

clause "accept_both_types" {
  source   = source.transports
  anchor   = "sending-messages-to-the-server"
  modality = "must"
  actor    = actor.client
  summary  = "A post says that it takes JSON and event streams alike."
  span     = "sha256:fd12cc34e510d5f5e066c6cada3aa51a7ed5311fbef14534381ccd5d26a6ac65"
}

clause "accept_with_202" {
  source   = source.transports
  anchor   = "sending-messages-to-the-server"
  modality = "must"
  actor    = actor.server
  summary  = "A post that needs no answer gets status 202 and nothing else."
  span     = "sha256:ac4e6cf90d88bf576404820239c61086ce54d95c132824f991367520f463ad33"
}

clause "answer_as_json_or_stream" {
  source   = source.transports
  anchor   = "sending-messages-to-the-server"
  modality = "must"
  actor    = actor.server
  summary  = "A request is answered with JSON or with an event stream."
  span     = "sha256:3a324f6e082b8ade5cbcc1846b7beaa38941cdfd7a8452b0faa7196951c2454c"
}

clause "answer_on_own_stream" {
  source   = source.transports
  anchor   = "sending-messages-to-the-server"
  modality = "should"
  actor    = actor.server
  summary  = "The response comes on the stream that its request opened."
  span     = "sha256:6d423d30b594ef18970feb19c4a61c2a085b449dc451daa2cef6ff2529e4badf"
}

clause "get_opens_stream" {
  source   = source.transports
  anchor   = "listening-for-messages-from-the-server"
  modality = "must"
  actor    = actor.server
  summary  = "A GET gets an event stream, or status 405."
  span     = "sha256:95b4e94dcbd1b928dbe23ed903b6784c48177ca024d0f1fb528e5eede041f0eb"
}

clause "no_response_on_get" {
  source   = source.transports
  anchor   = "listening-for-messages-from-the-server"
  modality = "must"
  actor    = actor.server
  summary  = "A stream opened by GET has no responses, unless it resumes another."
  span     = "sha256:3e98172be2304b5853ecda7da28b26259129d84c6b44dfd9ac4ee6c18ca94ef2"
}

clause "visible_session_id" {
  source   = source.transports
  anchor   = "session-management"
  modality = "must"
  actor    = actor.server
  summary  = "A session ID has no spaces, control codes or letters beyond ASCII."
  span     = "sha256:4602a78b3fe354c91d1cd586586535190893a4d5272e67d8494e30efe4095183"
}

clause "validate_origin" {
  source   = source.transports
  anchor   = "security-warning"
  modality = "must"
  actor    = actor.server
  summary  = "An HTTP server checks the Origin of every connection."
  span     = "sha256:21bed9f7daafa9bb262050ca05ee6279a8d2d0791828e834e9810d5089822d79"
}

clause "send_session_id" {
  source   = source.transports
  anchor   = "session-management"
  modality = "must"
  actor    = actor.client
  summary  = "Once it has a session ID, a client sends it every time."
  span     = "sha256:c25201e4072f00cf5ea1dac1d5189395123219d435605b7fd8e0d40e9329d40a"
}

clause "refuse_ended_session" {
  source   = source.transports
  anchor   = "session-management"
  modality = "must"
  actor    = actor.server
  summary  = "A session that the server has ended serves no more requests."
  span     = "sha256:442ed5baece6527652535fc23918d6aa4197e946c23f98259fe8a29ccbb46b84"
}

clause "new_session_without_id" {
  source   = source.transports
  anchor   = "session-management"
  modality = "must"
  actor    = actor.client
  summary  = "After losing a session, a client starts over without its ID."
  span     = "sha256:6d97bbbba9b50f613323477fe33513f5ad3041dc626df7977bafa15c803d7c31"
}

clause "delete_unused_session" {
  source   = source.transports
  anchor   = "session-management"
  modality = "should"
  actor    = actor.client
  summary  = "A client that is done with a session asks the server to end it."
  span     = "sha256:f376f12f1fb000254d7650a4cf94628269b3d2b0ca9b08ea9c720f4091a804bf"
}

clause "send_version_header" {
  source   = source.transports
  anchor   = "streamable-http"
  modality = "not_specified"
  summary  = "No header states the version."
}

clause "header_has_agreed_version" {
  source   = source.transports
  anchor   = "streamable-http"
  modality = "not_specified"
  summary  = "There is no header to compare with the handshake."
}

clause "refuse_unknown_version" {
  source   = source.transports
  anchor   = "streamable-http"
  modality = "not_specified"
  summary  = "There is no version header for a server to check."
}
