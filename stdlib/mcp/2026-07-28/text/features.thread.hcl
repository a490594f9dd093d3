clause "declare_prompts_capability" {
  source   = source.prompts
  anchor   = "capabilities"
  modality = "must"
  actor    = actor.server
  summary  = "A server with prompts lists them among its capabilities."
  span     = "sha256:f1512d08e6cfcdd4d0e5a84e1f42fe3221d87d34d8b7b2f4ccedd477ab8de431"
}

clause "declare_resources_capability" {
  source   = source.resources
  anchor   = "capabilities"
  modality = "must"
  actor    = actor.server
  summary  = "A server with resources lists them among its capabilities."
  span     = "sha256:189cfa58900a1866fb28e387be9a82a3771544ea6e05a5e8b1ce26f12c556375"
}

clause "declare_logging_capability" {
  source   = source.logging
  anchor   = "capabilities"
  modality = "must"
  actor    = actor.server
  summary  = "A server that logs to its client lists that among its capabilities."
  span     = "sha256:d932ca0c001c426bd7f99661cad36df51bf9d4178ad812fc37b951e5ee56e848"
}

clause "log_only_on_request" {
  source   = source.logging
  anchor   = "per-request-log-level"
  modality = "must"
  actor    = actor.server
  summary  = "A request that names no log level gets no log messages."
  span     = "sha256:9580f4fc0ade45761124384cfe3d48b9aa49464be82ad9786b452142fde76fb7"
}

clause "log_on_own_stream" {
  source   = source.logging
  anchor   = "per-request-log-level"
  modality = "must"
  actor    = actor.server
  summary  = "A log message travels with the response to its request."
  span     = "sha256:9914f18cf4db803a6672aa0352f9b47c1c0c5ccf64d8f2636b1556b47337695e"
}

clause "structured_results" {
  source   = source.tools
  anchor   = "output-schema"
  modality = "must"
  actor    = actor.server
  summary  = "A tool that describes its output returns data of that shape."
  span     = "sha256:226d5c1185e13882f2895320e4d7ca71b3c8140b2ac4dae196ac7166f6ebf8eb"
}

clause "caching_hints" {
  source   = source.caching
  anchor   = "cacheable-results"
  modality = "must"
  actor    = actor.server
  summary  = "A list, a resource or a discovery says how long and how widely it can be kept."
  span     = "sha256:7aaf47101c9ba9cdab75f88c7b196619a7b83394083b1b4c1aab11c80b120ab7"
}

clause "lifetime_not_negative" {
  source   = source.caching
  anchor   = "time-to-live-ttl-field"
  modality = "must"
  actor    = actor.server
  summary  = "The time for which a result stays fresh is zero or more."
  span     = "sha256:ba38f42d7383ea8dd84e0f608321129bf775a65fda2b97827eacf5a7b0302107"
}

clause "acknowledge_first" {
  source   = source.subscriptions
  anchor   = "acknowledgment"
  modality = "must"
  actor    = actor.server
  summary  = "A subscription is confirmed before it delivers anything."
  span     = "sha256:60842cfd9644b17a6547f178c963eec4966fdf3b91efccdcda32ad5df918e7a7"
}

clause "acknowledge_subset" {
  source   = source.subscriptions
  anchor   = "acknowledgment"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "The confirmation lists no more than was asked for."
  span     = "sha256:2709619d067db7a62c0ca11b0ca8ac1b73c462df3633a0711174272f93fc280c"
}

clause "name_subscription" {
  source   = source.base
  anchor   = "_meta"
  modality = "must"
  actor    = actor.server
  summary  = "A notice says which subscription it belongs to."
  span     = "sha256:b45c96047e6030e0a0ba444c73556dff2110597d4ccf2aaf59db22da10c0a0a3"
}

clause "input_only_for_calls" {
  source   = source.round_trips
  anchor   = "supported-requests"
  modality = "must"
  actor    = actor.server
  summary  = "Only a tool, a prompt or a resource can ask for more input."
  span     = "sha256:26704223661c479273097c867ea3cebf36a19d732bf5b51b9f03c7b62b4624ab"
}

clause "input_or_state" {
  source   = source.round_trips
  anchor   = "server-requirements-basic-workflow"
  modality = "must"
  actor    = actor.server
  summary  = "A result that asks for a retry holds questions, state or both."
  span     = "sha256:fce8f6a2745b120c27cdb0e4fc132e994d3fecd41b5c17df71f731cab30b98bb"
}

clause "three_kinds_of_input" {
  source   = source.round_trips
  anchor   = "server-requirements-basic-workflow"
  modality = "must"
  actor    = actor.server
  summary  = "A server can ask the user, the model, or for the roots."
  span     = "sha256:4f182538b1ca8b85f0f64028d538acb10e47e10fcfc6f22033c71d2bbcf36ed7"
}

clause "only_declared_modes" {
  source   = source.elicitation
  anchor   = "capabilities"
  modality = "must"
  actor    = actor.server
  summary  = "A user is asked only in a way that the client offered."
  span     = "sha256:c07b9e6e2cca217aa3398edaffed3a2fc74c1475201098bcd4b8f55d3f9b00c8"
}

clause "sampling_tools_declared" {
  source   = source.sampling
  anchor   = "tools-in-sampling"
  modality = "must"
  actor    = actor.server
  summary  = "A model is offered tools only if its client can handle them."
  span     = "sha256:2a9dbff38f2c5f24bd144c7d02a6174bd53fc71c89d13e28704288838bf7f259"
}

clause "inputs_before_retry" {
  source   = source.round_trips
  anchor   = "client-requirements-basic-workflow"
  modality = "must"
  actor    = actor.client
  summary  = "A client retries only with the answers that were asked for."
  span     = "sha256:da24bb78ff6fc9aace9d3a4d05ea3ca7b4e6848f9ee2c8573e59ac2137784e84"
}

clause "no_unasked_state" {
  source   = source.round_trips
  anchor   = "client-requirements-basic-workflow"
  modality = "must"
  actor    = actor.client
  summary  = "A retry has state only if the server gave some."
  span     = "sha256:c7f5eef3463a3ccdaa87d697e7341aa7f6e4ef24d70315cf4c21fa03912bb962"
}

clause "state_only_for_its_call" {
  source   = source.round_trips
  anchor   = "client-requirements-basic-workflow"
  modality = "must"
  actor    = actor.client
  summary  = "State and answers go with the call that they came from."
  span     = "sha256:e678a059d8d250ca3f6ccdace827d241e32cf66680d16bf930c7df972c26ae39"
}

clause "retry_has_new_id" {
  source   = source.round_trips
  anchor   = "client-requirements-basic-workflow"
  modality = "must"
  actor    = actor.client
  summary  = "A retry is a new request, under another ID."
  span     = "sha256:f2a4fa0a2da2c9b2199aae797b1f15477bd01ac9cf55afbff8ba872e3c4ae751"
}
