action "write_garbage" {
  aside  = true
  actor  = text.actor.peer
  params = { c = Conn, over_http = bool }

  # The pipe carries text that is not JSON.
  require "only_messages" {
    clauses  = [text.clause.clean_stdout, text.clause.clean_stdin]
    category = "transport"
    holds    = over_http
  }

  # The body of a post, or of a successful answer, is not JSON.
  require "json_body" {
    clauses  = [text.clause.json_rpc]
    category = "transport"
    holds    = !over_http || uses_old_transport[c]
  }

  observe {
    event     = "garbage"
    conn      = c
    transport = is("http", over_http)
    verb      = not("DELETE")
    status    = any(absent(), 200)
  }
}

action "batch" {
  aside  = true
  actor  = text.actor.peer
  params = { is_initialize = bool }

  # The message is in a batch, which this revision does not have.
  require "allowed" {
    clauses  = [text.clause.single_messages]
    category = "transport"
    holds    = has_batches
  }

  # The request to initialize is in a batch.
  require "without_initialize" {
    clauses  = [text.clause.initialize_alone]
    category = "transport"
    holds    = !has_batches || !is_initialize
  }

  observe {
    batched = true
    message = { method = is("initialize", is_initialize) }
  }
}
