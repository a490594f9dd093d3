clause "valid_messages_only" {
  source   = source.transports
  anchor   = "stdio"
  modality = "must"
  actor    = actor.agent
  summary  = "An agent's output stream carries protocol messages and nothing else."
  span     = "sha256:c2efb0b4275e9529e1c72c1ed0defce44159bda62838cda83134f6119c3d4475"
}

clause "absolute_paths" {
  source   = source.overview
  anchor   = "argument-requirements"
  modality = "must"
  summary  = "No message names a file by a relative path."
  span     = "sha256:539d76b12b681a4005388780192013c3de8d821f2f337b0e1121144db2158f93"
}

clause "client_launches_agent" {
  source   = source.transports
  anchor   = "stdio"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "The agent is a child process that the client starts."
  span     = "sha256:bba631ab922b46ac16ac4eaa75c455d5cdc69d2ab821e55fbf98617c1523e310"
}

clause "initialize_first" {
  source   = source.session_setup
  modality = "must"
  actor    = actor.client
  summary  = "No session is created until the handshake is over."
  span     = "sha256:af8181959ff017fd7c32a9108318c167266dfe693a05084b0cebec6c012f65b2"
}

clause "agree_on_version" {
  source   = source.initialization
  anchor   = "protocol-version"
  modality = "must"
  summary  = "Both sides settle on one version and keep to its rules."
  span     = "sha256:af2f4f72ee2f5050648864bd3db408382f3582c5edc303089cb22e13cf9b5a01"
}

clause "counter_offer_version" {
  source   = source.initialization
  anchor   = "version-negotiation"
  modality = "must"
  actor    = actor.agent
  summary  = "An agent that cannot speak the client's version offers its own newest."
  span     = "sha256:83c02290be7f9d2c6211fa0c07e1178cd331ef072db1a62e338b234086e0dc42"
}

clause "leave_on_version_mismatch" {
  source   = source.initialization
  anchor   = "version-negotiation"
  modality = "should"
  actor    = actor.client
  summary  = "A client hangs up if it cannot speak the agent's version."
  span     = "sha256:54eae16488a61e55a9093571b623ce5344caf31be5b5addb16cb1ec46ffde6e5"
}

clause "declare_capabilities" {
  source   = source.initialization
  anchor   = "client-capabilities"
  modality = "should"
  actor    = actor.client
  summary  = "A client says which file and terminal methods it offers."
  span     = "sha256:ac8d1e24537ad67d9a62c5c1ec9214b392ceabbaa7a312e36f1938535205db3a"
}

clause "omitted_means_unsupported" {
  source   = source.initialization
  anchor   = "capabilities"
  modality = "must"
  summary  = "For both sides, a capability that was left out does not exist."
  span     = "sha256:1d75256bb7973ece3b673fcca6d00d862f84323e12f0097e3f04544febef3d13"
}

clause "no_undeclared_file_methods" {
  source   = source.file_system
  anchor   = "checking-support"
  modality = "must"
  actor    = actor.agent
  summary  = "An agent calls a file method only if the client declared it."
  span     = "sha256:b0f38b99e8aebcdd20c50ff482799a5d90f399b6996abc9b428024efa9017388"
}

clause "no_undeclared_terminals" {
  source   = source.terminals
  anchor   = "checking-support"
  modality = "must"
  actor    = actor.agent
  summary  = "An agent uses the client's terminals only if the client declared them."
  span     = "sha256:d0dee466676bdaa072eeaa9a0320f25ef5a462019aae419dc75c780cdcfa064c"
}

clause "capability_confinement" {
  source   = source.initialization
  anchor   = "client-capabilities"
  modality = "not_specified"
  summary  = "Nothing stops an agent from getting by other means what a withheld method would give it."
}

clause "state_name_and_version" {
  source   = source.initialization
  anchor   = "implementation-information"
  modality = "should"
  summary  = "Each side tells the other its own name and version."
  span     = "sha256:5fd914e8f0fc380961ffd113930ec08ddb4019a747a6b331c1bd3275fd147266"
}

clause "agent_attestation" {
  source   = source.initialization
  anchor   = "implementation-information"
  modality = "not_specified"
  summary  = "Nothing shows that an agent is the program that it claims to be."
}

clause "trusted_model" {
  source   = source.architecture
  anchor   = "design-philosophy"
  modality = "should"
  informal = true
  actor    = actor.user
  summary  = "The design assumes that the user trusts the language model."
  span     = "sha256:ef296d3fa3295c051df1d949ac0029253aa78f5f734e072594f4b85284a1af14"
}

clause "authenticate_when_required" {
  source   = source.authentication
  anchor   = "protocol-driven-authentication"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "A client logs in, by one of the advertised methods, if the agent demands it."
  span     = "sha256:d6310a2e644322f448d5a38cfe4eb064f963f35e449d39230bcd1a33b123e256"
}

clause "login_opens_sessions" {
  source   = source.authentication
  anchor   = "protocol-driven-authentication"
  modality = "may"
  informal = true
  actor    = actor.client
  summary  = "Once it has logged in, a client is no longer refused new sessions."
  span     = "sha256:62fcfa609b41031ad9359774bafd45e37c6b4d1fb710f8add5c57c2e9ead5c74"
}

clause "logout_only_if_advertised" {
  source   = source.authentication
  anchor   = "advertising-authentication"
  modality = "must"
  actor    = actor.client
  summary  = "A client logs out only of an agent that offers logout."
  span     = "sha256:8889ac37f60b9d4e40019c3251ff43407810e8509ce9b93bc55b9b234196e6c1"
}

clause "login_again_after_logout" {
  source   = source.authentication
  anchor   = "logging-out"
  modality = "must"
  informal = true
  actor    = actor.agent
  summary  = "After logout, a new session takes a new login."
  span     = "sha256:cb130f84b12ef5c3c68c0b2038b30822f5149379599972d2f19a930c681c26df"
}

clause "sessions_may_outlive_logout" {
  source   = source.authentication
  anchor   = "active-sessions"
  modality = "may"
  informal = true
  actor    = actor.agent
  summary  = "At logout an agent is free to end its sessions, block them or let them go on."
  span     = "sha256:8b05a740f64ca693a22178849adc9731b4e34c8b809ab119a5cb1a124d30069b"
}
