# A result can ask for input, which the client gives by repeating its request. A target is the tool, prompt or resource that both name.

type "Ask" { enum = ["nothing", "retry", "answers"] }

type "Input" {
  enum  = ["elicitation/create", "sampling/createMessage", "roots/list", "other"]
  other = "other"
}

# What was asked for with each state. A retry may come on any connection.
state "handed_out" {
  type = map(Text, map(Text, Ask))
  init = "nothing"
}

state "is_state" {
  type = map(Text, bool)
  init = false
}

# The id of the latest request for a target that was answered by asking for input.
state "last_asked" {
  type = map(Conn, map(Text, optional(Id)))
  init = null
}

state "asked_without_state" {
  type = map(Text, bool)
  init = false
}

action "ask_for_input" {
  aside  = true
  actor  = text.actor.server
  params = { c = Conn, i = Id, may_ask = bool, name = optional(Text), uri = optional(Text), has_questions = bool, is_empty = bool, given = optional(Text) }
  let    = { target = name != null ? name : uri }

  also {
    when   = target != null
    writes = { last_asked[c][target] = i, asked_without_state[target] = asked_without_state[target] || given == null }
  }

  also {
    when   = target != null && given != null
    writes = { handed_out[target][given] = has_questions ? "answers" : "retry", is_state[given] = true }
  }

  # Input is asked for in answer to something other than tools/call, prompts/get or resources/read.
  require "supported_request" {
    clauses = [text.clause.input_only_for_calls]
    holds   = may_ask
  }

  # The result has neither inputRequests nor requestState.
  require "not_empty" {
    clauses  = [text.clause.input_or_state]
    category = "schema"
    holds    = !is_empty
  }

  observe {
    conn    = c
    request = { method = all(present(), is(any("tools/call", "prompts/get", "resources/read"), may_ask)), params = { name = name, uri = uri } }

    message = { id = i, result = all(
      { resultType = "input_required", inputRequests = is({}, has_questions), requestState = given },
      is({ inputRequests = not({}), requestState = not(string()) }, is_empty),
    ) }
  }
}

action "ask" {
  aside   = true
  actor   = text.actor.server
  clauses = [text.clause.message_shapes]

  params = {
    kind        = Input, by_url = bool, with_tools = bool, is_whole = bool,
    elicitation = bool, form = bool, url = bool, sampling = bool, tools = bool, roots = bool,
  }

  # An input request is not an elicitation, a sampling or a listing of roots, or lacks a required field.
  require "well_formed" {
    clauses  = [text.clause.three_kinds_of_input]
    category = "schema"
    holds    = is_whole
  }

  # The request did not declare the capability that this input needs.
  require "declared" {
    clauses  = [text.clause.only_declared_inputs, text.clause.only_negotiated_capabilities]
    category = "version"
    holds    = kind == "elicitation/create" ? elicitation : kind == "sampling/createMessage" ? sampling : kind == "other" || roots
  }

  # The request did not declare this mode of elicitation.
  require "mode_declared" {
    clauses  = [text.clause.only_declared_modes]
    category = "version"
    holds    = kind != "elicitation/create" || !elicitation || (by_url ? url : form || !url)
  }

  # The server offers tools to the model of a client that did not declare sampling.tools.
  require "tools_declared" {
    clauses  = [text.clause.sampling_tools_declared]
    category = "version"
    holds    = kind != "sampling/createMessage" || !with_tools || !sampling || tools
  }

  observe {
    message = { result = { resultType = "input_required", inputRequests = {} } }
    each    = values(message.result.inputRequests)

    request = { params = { _meta = { "io.modelcontextprotocol/clientCapabilities" = all({}, {
      elicitation = all(is(present(), elicitation), { form = is(present(), form), url = is(present(), url) })
      sampling    = all(is(present(), sampling), { tools = is(present(), tools) })
      roots       = is(present(), roots)
    }) } } }

    item = all(
      { method = kind, params = all({ mode = is("url", by_url) }, is(any({ tools = some({}) }, { toolChoice = {} }), with_tools)) },
      is(any(
        { method = "elicitation/create", params = { mode = any("form", not(present())), message = string(), requestedSchema = {} } },
        { method = "elicitation/create", params = { mode = "url", message = string(), url = string() } },
        { method = "sampling/createMessage", params = { maxTokens = number(), messages = every({ role = any("user", "assistant") }) } },
        { method = "roots/list" },
      ), is_whole),
    )
  }
}

action "retry" {
  aside  = true
  actor  = text.actor.client
  params = { c = Conn, i = Id, name = optional(Text), uri = optional(Text), has_answers = bool, echoed = optional(Text) }
  let    = { target = name != null ? name : uri, was_asked = last_asked[c][target] != null }
  when   = target != null

  # The retry has the id of the request that it repeats.
  require "new_id" {
    clauses  = [text.clause.retry_has_new_id]
    category = "correlation"
    holds    = last_asked[c][target] != i
  }

  # The requestState is missing, is changed, or was given for another tool, prompt or resource.
  require "exact_state" {
    clauses  = [text.clause.echo_request_state, text.clause.no_unasked_state, text.clause.state_only_for_its_call]
    category = "correlation"
    holds    = echoed == null ? !was_asked || asked_without_state[target] : handed_out[target][echoed] != "nothing" || !was_asked && !is_state[echoed]
  }

  # No result in the capture gave this requestState, though one outside it may have.
  require "seen_state" {
    clauses  = [text.clause.no_unasked_state]
    category = "correlation"
    racy     = true
    holds    = echoed == null || was_asked || is_state[echoed]
  }

  # Input was asked for, and the retry has no inputResponses.
  require "has_answers" {
    clauses = [text.clause.inputs_before_retry]
    holds   = has_answers || handed_out[target][echoed] != "answers"
  }

  observe {
    conn = c
    from = "client"

    message = {
      params = all(any({ requestState = string() }, { inputResponses = {} }), { name = name, uri = uri, inputResponses = is({}, has_answers), requestState = echoed })
      method = any("tools/call", "prompts/get", "resources/read")
      id     = all(present(), i)
    }
  }
}

action "answer" {
  aside   = true
  actor   = text.actor.client
  clauses = [text.clause.message_shapes]

  observe {
    message = { params = { inputResponses = {} }, method = any("tools/call", "prompts/get", "resources/read") }
    each    = values(message.params.inputResponses)
    item    = demand(any({ action = any("accept", "decline", "cancel") }, { role = any("user", "assistant"), model = string(), content = present() }, { roots = every({ uri = string() }) }))
  }
}
