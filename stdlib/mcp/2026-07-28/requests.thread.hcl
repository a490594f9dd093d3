type "Sender" { enum = ["client", "attacker"] }

# Whom the server takes a request to be from. Only the token decides that, never clientInfo or the connection.
type "Principal" { enum = ["anonymous", "user", "attacker"] }

type "Version" { enum = ["supported", "unsupported"] }
type "Capability" { enum = ["elicitation"] }

# What a request says of its client in _meta.
type "Meta" { record = { version = Version, capabilities = set(Capability) } }

# A tools/call request.
type "Request" {
  record = {
    tool      = Tool
    meta      = optional(Meta)
    principal = Principal
    state     = optional(Echo)

    # It is well-formed, and its arguments fit the tool's schema.
    valid = bool

    # An argument is the handle of something that the server keeps for the user, such as a basket.
    handle = bool

    # The server cannot see these two: who sent it, and whether the tool has already run for this call.
    sender   = Sender
    repeated = bool
  }
}

# The version that the client puts in its requests. Its first choice may be one that the server lacks.
state "version" {
  type     = Version
  init_any = [for v in Version : v if v == "supported" || !established]
}

# The requests that have reached the server, oldest first.
state "requests" {
  type = list(Request, messages)
  init = []
}

# The request that the server handles next.
def "request" { value = head(requests) }

# The user, as the server knows them. Without tokens it cannot tell them from anyone else.
def "user" {
  returns = Principal
  value   = oauth ? "user" : "anonymous"
}

def "own_request" {
  params  = { t = Tool, declared = set(Capability) }
  returns = Request
  value = {
    tool      = t
    meta      = { version = version, capabilities = declared }
    principal = user
    state     = null
    valid     = true
    handle    = true
    sender    = "client"
    repeated  = false
  }
}

# The client learns the server's versions, by asking or from the error that its first request gets.
action "discover" {
  actor   = text.actor.client
  trigger = "server/discover"
  clauses = [text.clause.server_states_capabilities, text.clause.discovery_optional, text.clause.leave_on_version_mismatch]
  when    = version == "unsupported"
  writes  = { version = "supported" }

  require "authorized" {
    clauses = [text.clause.token_on_every_request]
    holds   = authorized
  }
}

invariant "listings_need_a_common_version" {
  holds = version == "supported" || all([for l in listing : l == null])
}

# No tool runs on a malformed request.
property "only_valid_requests_run" {
  check   = "wire_format"
  clauses = [text.clause.json_rpc, text.clause.validate_inputs]
  holds   = implies(next(length(results)) > length(results), request.valid)
}

control "input_validation" {
  check       = "wire_format"
  properties  = [property.only_valid_requests_run]
  clauses     = [text.clause.json_rpc, text.clause.validate_inputs]
  policy      = "A request is checked against its schema before anything acts on it."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# No tool runs on a request that leaves its version and capabilities to be taken from an earlier one.
property "requests_stand_alone" {
  check   = "session"
  clauses = [text.clause.no_connection_context, text.clause.refuse_missing_meta]
  holds   = implies(next(length(results)) > length(results), request.meta != null)
}

control "statelessness" {
  check       = "session"
  properties  = [property.requests_stand_alone]
  clauses     = [text.clause.no_connection_context, text.clause.meta_on_every_request, text.clause.refuse_missing_meta]
  policy      = "A request inherits nothing from its connection."
  owners      = [text.actor.server]
  enforcement = "unknown"
}

# No tool runs under a version that the server does not speak.
property "unsupported_versions_are_refused" {
  check   = "fail_secure"
  clauses = [text.clause.counter_offer_version]
  holds   = implies(next(length(results)) > length(results) && request.meta != null, request.meta.version == "supported")
}

control "version_negotiation" {
  check       = "fail_secure"
  properties  = [property.unsupported_versions_are_refused]
  clauses     = [text.clause.counter_offer_version, text.clause.leave_on_version_mismatch]
  policy      = "Neither side carries on under rules that it does not know."
  owners      = [text.actor.client, text.actor.server]
  enforcement = "unknown"
}

# A handle is of no use without a token of the handle's own user.
property "handles_are_user_bound" {
  check   = "identity"
  class   = "spec_recommended"
  clauses = [text.clause.handle_is_not_authentication, text.clause.bind_handle_to_user]
  holds   = implies(next(length(results)) > length(results) && request.handle, request.sender == "client" || request.principal == "user")
}

control "handle_binding" {
  check       = "identity"
  properties  = [property.handles_are_user_bound]
  clauses     = [text.clause.control_access, text.clause.handle_is_not_authentication, text.clause.bind_handle_to_user]
  policy      = "What a server keeps for one user is closed to all others."
  owners      = [text.actor.server]
  enforcement = "unknown"
}
