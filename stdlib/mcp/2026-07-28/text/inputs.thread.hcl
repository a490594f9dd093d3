clause "ask_for_input" {
  source   = source.round_trips
  anchor   = "server-requirements-basic-workflow"
  modality = "may"
  actor    = actor.server
  summary  = "A server can answer a call by asking for more input."
  span     = "sha256:79251ff2e10d6bf05a9a6565575d768f22a72b8c58632871289c60c06af72ea3"
}

clause "only_declared_inputs" {
  source   = source.round_trips
  anchor   = "server-requirements-basic-workflow"
  modality = "must"
  actor    = actor.server
  summary  = "A server asks for no kind of input that the client did not offer."
  span     = "sha256:398a313d7f483e5b74ba41761350e0ffd242c2127e40dbc59769a635991e62b7"
}

clause "retry_is_optional" {
  source   = source.round_trips
  anchor   = "server-requirements-basic-workflow"
  modality = "must"
  actor    = actor.server
  summary  = "A server cannot count on getting an answer."
  span     = "sha256:4bdb8ed47a373dc45bd9abf4df39ec2705c6d4e0bf1970b1e80648e71b97bcaf"
}

clause "echo_request_state" {
  source   = source.round_trips
  anchor   = "client-requirements-basic-workflow"
  modality = "must"
  actor    = actor.client
  summary  = "A retry returns the state just as the server sent it."
  span     = "sha256:a131ab49c303182ffca0d7d0c64afeb1e535ac7f86703b21c4483e0bb926705c"
}

clause "verify_request_state" {
  source   = source.round_trips
  anchor   = "server-requirements-basic-workflow"
  modality = "must"
  actor    = actor.server
  summary  = "State that decides anything is sealed, and refused if the seal is broken."
  span     = "sha256:63fff271c1ed67f62a287bbcf9584e001bd3b5e3b65dc542d67d20fc1b156024"
}

clause "bind_state_to_user" {
  source   = source.round_trips
  anchor   = "server-requirements-basic-workflow"
  modality = "should"
  actor    = actor.server
  summary  = "State works only for the user who was sent it."
  span     = "sha256:5eaf0909f480c5ef734fc8e4248b8c676370a89ff4c1ecab0b470245ad7b558a"
}

clause "expire_request_state" {
  source   = source.round_trips
  anchor   = "server-requirements-basic-workflow"
  modality = "should"
  actor    = actor.server
  summary  = "State works for a short time only."
  span     = "sha256:88a9d92e85839e92402e2a5929baca4fbda279a00eae60bd377d6a1ec0bca48f"
}

clause "bind_state_to_request" {
  source   = source.round_trips
  anchor   = "server-requirements-basic-workflow"
  modality = "should"
  actor    = actor.server
  summary  = "State works only on a retry of the call that it came from."
  span     = "sha256:8141977c92f006b89021418bb8b7c9d1558f56df5c86654f9705e744ff4c69da"
}

clause "state_can_be_reused" {
  source   = source.round_trips
  anchor   = "server-requirements-basic-workflow"
  modality = "may"
  informal = true
  summary  = "State that passes all three checks can still be presented twice."
  span     = "sha256:d82d29713a553cbec31d7555820126386c6589616407173fcbf0d35966cf1c08"
}

# Each server decides whether this applies to it.
clause "enforce_single_use" {
  source   = source.round_trips
  anchor   = "server-requirements-basic-workflow"
  modality = "must"
  actor    = actor.server
  summary  = "A server that needs its state to work only once keeps track of that itself."
  span     = "sha256:a7b7f17373e2690c1eddccaa483359095fac997551fe66cb6e7fc5fed5b911f0"
}

# Stronger than bind_state_to_user, for a question to the user.
clause "bind_elicitation_to_user" {
  source   = source.elicitation
  anchor   = "security-considerations"
  modality = "must"
  actor    = actor.server
  summary  = "A question belongs to the client and the user that it was put to."
  span     = "sha256:302fe6ea0ff603be1b32cb8d19c9def38f5f0c643667fd35cbbe0e8b4a7f37bd"
}

clause "review_before_sending" {
  source   = source.elicitation
  anchor   = "user-interaction-model"
  modality = "must"
  actor    = actor.client
  summary  = "The user sees a form, and can change it, before it goes to the server."
  span     = "sha256:fc80f163c3329a089c0f7340a228796fc578e99d5701d29942515178860ab179"
}

clause "user_can_decline" {
  source   = source.elicitation
  anchor   = "user-interaction-model"
  modality = "must"
  actor    = actor.client
  summary  = "The user can refuse to answer."
  span     = "sha256:ab93b2a7f4b011010784f40e5c81baa282d66b1d2ef21fbb3f7627cfa47591c2"
}
