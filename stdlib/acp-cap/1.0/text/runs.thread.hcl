clause "state_machine" {
  source   = source.lifecycle
  anchor   = "agent-run"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A run changes status only as the lifecycle allows."
  span     = "sha256:80d57c7809e4a1eed21a0c83bebdf627ec264c7e84a344a72127e14928438e06"
}

clause "create_run" {
  source   = source.lifecycle
  anchor   = "managing-agent-runs"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "A client starts a run by naming an agent and giving it input."
  span     = "sha256:c5c7662579a0c8745c5e5cf7b424850ac19d554c3c40910fc4ffe3aed423ef51"
}

clause "created_is_idle" {
  source   = source.lifecycle
  anchor   = "agent-run"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "No work is done on a run that has only been accepted."
  span     = "sha256:dbe645d44e47f7a45fe1c7b5d7be3ef51a5e168948348c6eae2c76105f0fc9f2"
}

clause "start_run" {
  source   = source.lifecycle
  anchor   = "agent-run"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A run is in progress from the moment that its agent takes it up."
  span     = "sha256:648197f960f8867935e47b2097d01a86ddecef8d2e49eaed0a1fa1947f9c316a"
}

clause "agent_works" {
  source   = source.lifecycle
  anchor   = "state-descriptions"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "An agent works on a run that is in progress."
  span     = "sha256:12e9dd55ba2fe1d0f0b6df356b5da51291e4967860b1eaba1634e0ba476f5c5b"
}

clause "complete_run" {
  source   = source.lifecycle
  anchor   = "agent-run"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A run that succeeds ends as completed, and has its output."
  span     = "sha256:09d09e5713932e251425f4900c59d26bf8692de34f1a6834772fa50c29d889cd"
}

clause "fail_run" {
  source   = source.lifecycle
  anchor   = "agent-run"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A run whose agent cannot finish ends as failed."
  span     = "sha256:54267d708d38787b706e242288da5c6010987bdb7ee5e7d4c23f3d4618a72a4e"
}

clause "failed_is_final" {
  source   = source.lifecycle
  anchor   = "state-descriptions"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "A failed run goes no further."
  span     = "sha256:4ed46e7e2e7ecb6e41e2f1484496078ce8d2490ed7c7a91d14cd34c6036e12db"
}

clause "request_cancellation" {
  source   = source.lifecycle
  anchor   = "agent-run"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "A client can ask to cancel a run, which is then cancelling."
  span     = "sha256:a6da73dc50a13096a8a3f4b1b49d486fbcfacf2995bb780fe429671c1862ec6d"
}

clause "cancel_only_ongoing" {
  source   = source.lifecycle
  anchor   = "managing-agent-runs"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "Cancellation applies to a run that is still going."
  span     = "sha256:21308305dfb8bacd16660d3a9d344a9578b4c4be23416ddbf0ff24232b4c9872"
}

clause "confirm_cancellation" {
  source   = source.lifecycle
  anchor   = "agent-run"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "A run is cancelled for good when its agent acknowledges the request."
  span     = "sha256:15c9139a20c96609b6f75f7ccd5c922ebeb37c3b618f33f649054d4d2001c5fa"
}

clause "work_while_cancelling" {
  source   = source.lifecycle
  anchor   = "agent-run"
  modality = "not_specified"
  summary  = "Nothing says how soon an agent confirms a cancellation, or what it may do until then."
}

clause "read_run" {
  source   = source.lifecycle
  anchor   = "managing-agent-runs"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "A run can be looked up by its ID."
  span     = "sha256:d2c5e9bb49f02a796d8d18684e811f1701b4f50350b1d11ad7b234f4cfaeb86c"
}

clause "poll_for_result" {
  source   = source.lifecycle
  anchor   = "asynchronous-execution"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "A client that does not wait for a run has to ask for its outcome."
  span     = "sha256:28852984f095db3769c8fd4fa7c2c6b4158ff5e7ef5360f63dbca3fe3d40db86"
}

clause "watch_for_errors" {
  source   = source.errors
  anchor   = "error-handling"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "A client looks for errors in responses, in runs and in streams."
  span     = "sha256:4cb22d1cc0b77bd15962633d398bab253317df775a58a6a10ce5d2d324e9402f"
}

clause "may_await" {
  source   = source.lifecycle
  anchor   = "agent-run-await"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "An agent can stop until the client gives it something that it needs."
  span     = "sha256:5b7292dfa41684db4e15021b8af003d21f3377a7d5c56580b6467344ce50c9bc"
}

clause "await_for_approval" {
  source   = source.await_guide
  anchor   = "why-use-await"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "One use of a pause is to get a person's approval."
  span     = "sha256:8e5a56aed6e095112ad32260a4a146c3ea4475f3bb73b0f39e2a23fa5d652c31"
}

clause "awaiting_is_paused" {
  source   = source.lifecycle
  anchor   = "state-descriptions"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "An agent does no work while its run awaits input."
  span     = "sha256:42014e5bb8cb6eaf510c2464f9920dcf931626785c7b3031a9c8c291f357a1f8"
}

clause "resume_only_awaiting" {
  source   = source.lifecycle
  anchor   = "managing-agent-runs"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "Resuming applies to a run that awaits input."
  span     = "sha256:b84b022e79a44bebd38196f43c2ec71d30a9471e6be9906d2791f5654129de5c"
}

clause "resume_continues" {
  source   = source.lifecycle
  anchor   = "agent-run-await"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "The client's answer puts a paused run back in progress."
  span     = "sha256:7797aa49c82fa3d5bca5126ae412075e47acd7ab564e0306c8a19cbef2ab2911"
}

clause "cancel_while_awaiting" {
  source   = source.lifecycle
  anchor   = "agent-run-await"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "A paused run can be cancelled."
  span     = "sha256:1a7511c7e1898bfe78f846f6af0bed1fc572b0cad263b0d190ff526c0ea1ad35"
}

clause "await_times_out" {
  source   = source.lifecycle
  anchor   = "agent-run-await"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A paused run that gets no answer in time fails."
  span     = "sha256:92b8b809a8ea9b86d89666f21e9ad4f1a1d45edf6d6ca77c8dc6a797be731c73"
}

clause "duty_to_ask" {
  source   = source.lifecycle
  anchor   = "agent-run-await"
  modality = "not_specified"
  summary  = "No action needs approval, and nothing binds an agent to a refusal."
}

clause "resume_payload" {
  source   = source.openapi
  anchor   = "/components/schemas/AwaitResume"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "The answer to a pause is an object of any shape."
  span     = "sha256:c67d0b7178f7c05a12e77c7d6d2dd620f9f4677b46d5bc3aba20d29289c4d6cd"
}
