clause "unique_session_id" {
  source   = source.session_setup
  anchor   = "creating-a-session"
  modality = "must"
  actor    = actor.agent
  summary  = "Every new session gets an ID of its own."
  span     = "sha256:249b41cc4dd26b53823f4a51162e3aba9c5185c7b2ca32cfdf842afbc0d1dc09"
}

clause "load_only_if_advertised" {
  source   = source.session_setup
  anchor   = "checking-support"
  modality = "must"
  actor    = actor.client
  summary  = "A client loads a session only from an agent that offers loading."
  span     = "sha256:c5ecf5bd93d633ac33c70e3a3e725af11dba85ac55383cb82c75e847b1d5648f"
}

clause "replay_on_load" {
  source   = source.session_setup
  anchor   = "loading-a-session"
  modality = "must"
  actor    = actor.agent
  summary  = "Loading a session plays its whole history back to the client."
  span     = "sha256:507558f33c1dbd0c8c9ea3108c0c6cdae6703426b1a050c92b1aea7f9048ce81"
}

clause "session_ownership" {
  source   = source.session_setup
  anchor   = "loading-sessions"
  modality = "not_specified"
  summary  = "Nothing ties a stored session to the login that created it."
}

clause "close_only_if_advertised" {
  source   = source.session_setup
  anchor   = "checking-support-2"
  modality = "must"
  actor    = actor.client
  summary  = "A client closes a session only at an agent that offers closing."
  span     = "sha256:323a0da59396bf1ad14e22da538129cc0d17e15753bfcedefe98481941a20fd5"
}

clause "close_stops_work" {
  source   = source.session_setup
  anchor   = "closing-a-session"
  modality = "must"
  actor    = actor.agent
  summary  = "Closing a session cancels its work and frees what it holds."
  span     = "sha256:db63be24bf21721f71ddba411e284171233cbc231c452f2c04f7271682b7ddb4"
}

clause "prompt_after_setup" {
  source   = source.prompt_turn
  modality = "must"
  actor    = actor.client
  summary  = "A prompt goes to a session that has been set up."
  span     = "sha256:44e12f283d7246e12ff7a98cc4ea4d2a97429e519c48fc058eb74814591e61de"
}

clause "end_turn_when_done" {
  source   = source.prompt_turn
  anchor   = "4-check-for-completion"
  modality = "must"
  actor    = actor.agent
  summary  = "An agent answers the prompt once no tool call is left."
  span     = "sha256:2c78500a93a9c59134ac2a29c63b784aceb337d3f5e26e5ea84dce1f21e5a0e5"
}

clause "cancel_at_any_time" {
  source   = source.prompt_turn
  anchor   = "cancellation"
  modality = "may"
  actor    = actor.client
  summary  = "A client can call off a turn whenever it likes."
  span     = "sha256:f6264895f998ab9627a27e8ad86d338ef19c2a3f920160e54084ee6db031c6a0"
}

clause "stop_when_cancelled" {
  source   = source.prompt_turn
  anchor   = "cancellation"
  modality = "should"
  actor    = actor.agent
  summary  = "An agent that hears of a cancellation stops its model and its tools as soon as it can."
  span     = "sha256:e8ec3788d648b33f88ad87c2920f4b7c63300e55e0af3dc7ac3a791ff568aab4"
}

clause "confirm_cancellation" {
  source   = source.prompt_turn
  anchor   = "cancellation"
  modality = "must"
  actor    = actor.agent
  summary  = "An agent confirms a cancellation only when its work has stopped."
  span     = "sha256:969159eb9a96fb2da2e76b15f54077a6a1a7b8cf0342dc837b8219d2ad643aa0"
}

clause "requests_after_cancel" {
  source   = source.prompt_turn
  anchor   = "cancellation"
  modality = "not_specified"
  summary  = "Nothing tells a client to refuse the file and terminal requests of a turn that it has cancelled."
}
