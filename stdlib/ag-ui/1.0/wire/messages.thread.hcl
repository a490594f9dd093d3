# Text messages and reasoning.

action "text_start" {
  actor   = text.actor.agent
  clauses = [text.clause.typed_events]
  params  = { c = Conn, s = Stream, m = MessageId }
  when    = !has_ended(c, s)
  assume  = can_open(c, s)
  writes = {
    messages[c][s].text[m] = "open"
    unended[c][s].text     = after_start(messages[c][s].text[m], unended[c][s].text)
  }

  # A text message starts again while it is open.
  require "not_open" {
    clauses = [text.clause.message_order]
    holds   = messages[c][s].text[m] != "open"
  }

  # A text message starts with the ID of an earlier one of the run.
  require "fresh_id" {
    clauses  = [text.clause.fresh_message]
    category = "correlation"
    holds    = messages[c][s].text[m] == "unused" || messages[c][s].text[m] == "open"
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "TEXT_MESSAGE_START", messageId = demand(all(string(), m)) }
    fill    = { role = "assistant" }
    weight  = 8
  }
}

# Content of a text message, or with is_end the end.
action "text_continues" {
  actor   = text.actor.agent
  clauses = [text.clause.typed_events]
  params  = { c = Conn, s = Stream, m = MessageId, is_end = bool }
  when    = !has_ended(c, s)
  let     = { progress = messages[c][s].text[m], open = unended[c][s].text }
  assume  = is_running(c, s)

  also {
    when   = is_end
    writes = { messages[c][s].text[m] = "ended", unended[c][s].text = after_end(progress, open) }
  }

  # The event names none of the text messages that are open.
  require "known_id" {
    clauses  = [text.clause.message_id]
    category = "correlation"
    holds    = !is_misdirected(progress, open)
  }

  # The text message was never started, or has ended.
  require "is_open" {
    clauses = [text.clause.message_order, text.clause.message_complete]
    holds   = progress == "open" || is_misdirected(progress, open)
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "TEXT_MESSAGE_CONTENT", messageId = demand(all(string(), m)) }
    args    = { is_end = false }
    fill    = { delta = "It is sunny." }
    weight  = 12
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "TEXT_MESSAGE_END", messageId = demand(all(string(), m)) }
    args    = { is_end = true }
    weight  = 12
  }
}

action "text_chunk" {
  actor   = text.actor.agent
  clauses = [text.clause.typed_events]
  params  = { c = Conn, s = Stream, m = optional(MessageId) }
  when    = !has_ended(c, s)
  assume  = [is_running(c, s), sum(unended[c][s]) == 0, m == null || messages[c][s].text[m] == "unused"]

  also {
    when   = m != null && messages[c][s].text[m] != "open"
    writes = { messages[c][s].text[m] = "chunked", chunked[c][s] = chunked[c][s] + ["text"] }
  }

  # The first text chunk has no messageId.
  require "first_has_id" {
    clauses  = [text.clause.first_text_chunk]
    category = "schema"
    holds    = m != null || contains(chunked[c][s], "text")
  }

  # A chunk starts a text message that is already open.
  require "not_open" {
    clauses = [text.clause.message_order]
    holds   = m == null || messages[c][s].text[m] != "open"
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "TEXT_MESSAGE_CHUNK", messageId = m }
    fill    = { delta = "One moment." }
    weight  = 2
  }
}

action "reasoning_start" {
  actor   = text.actor.agent
  clauses = [text.clause.typed_events]
  params  = { c = Conn, s = Stream, m = MessageId }
  when    = !has_ended(c, s)
  assume  = can_open(c, s)
  writes = {
    messages[c][s].phase[m] = "open"
    unended[c][s].phase     = after_start(messages[c][s].phase[m], unended[c][s].phase)
  }

  # A phase of reasoning starts again while it is open.
  require "not_open" {
    clauses = [text.clause.reasoning_context]
    holds   = messages[c][s].phase[m] != "open"
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "REASONING_START", messageId = demand(all(string(), m)) }
    weight  = 4
  }
}

action "reasoning_end" {
  actor   = text.actor.agent
  clauses = [text.clause.typed_events]
  params  = { c = Conn, s = Stream, m = MessageId }
  when    = !has_ended(c, s)
  assume  = is_running(c, s)
  writes = {
    messages[c][s].phase[m] = "ended"
    unended[c][s].phase     = after_end(messages[c][s].phase[m], unended[c][s].phase)
  }

  # REASONING_END names no phase of reasoning that is open.
  require "is_open" {
    clauses = [text.clause.reasoning_phase_ends]
    holds   = messages[c][s].phase[m] == "open"
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "REASONING_END", messageId = demand(all(string(), m)) }
    weight  = 8
  }
}

action "reasoning_message_start" {
  actor   = text.actor.agent
  clauses = [text.clause.typed_events]
  params  = { c = Conn, s = Stream, m = MessageId }
  when    = !has_ended(c, s)
  assume  = [can_open(c, s), unended[c][s].phase > 0, messages[c][s].reasoning[m] == "unused"]
  writes = {
    messages[c][s].reasoning[m] = "open"
    unended[c][s].reasoning     = after_start(messages[c][s].reasoning[m], unended[c][s].reasoning)
  }

  # A reasoning message starts again while it is open.
  require "not_open" {
    clauses = [text.clause.reasoning_message_ends]
    holds   = messages[c][s].reasoning[m] != "open"
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "REASONING_MESSAGE_START", messageId = demand(all(string(), m)) }
    fill    = { role = "reasoning" }
    weight  = 40
  }
}

# Content of a reasoning message, or with is_end the end.
action "reasoning_continues" {
  actor   = text.actor.agent
  clauses = [text.clause.typed_events]
  params  = { c = Conn, s = Stream, m = MessageId, is_end = bool }
  when    = !has_ended(c, s)
  let     = { progress = messages[c][s].reasoning[m], open = unended[c][s].reasoning }
  assume  = is_running(c, s)

  also {
    when   = is_end
    writes = { messages[c][s].reasoning[m] = "ended", unended[c][s].reasoning = after_end(progress, open) }
  }

  # The event names none of the reasoning messages that are open.
  require "known_id" {
    clauses  = [text.clause.reasoning_id]
    category = "correlation"
    holds    = !is_misdirected(progress, open)
  }

  # The reasoning message was never started, or has ended.
  require "is_open" {
    clauses = [text.clause.reasoning_message_ends]
    holds   = progress == "open" || is_misdirected(progress, open)
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "REASONING_MESSAGE_CONTENT", messageId = demand(all(string(), m)) }
    args    = { is_end = false }
    fill    = { delta = "Look it up." }
    weight  = 12
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "REASONING_MESSAGE_END", messageId = demand(all(string(), m)) }
    args    = { is_end = true }
    weight  = 12
  }
}

action "reasoning_chunk" {
  actor   = text.actor.agent
  clauses = [text.clause.typed_events]
  params  = { c = Conn, s = Stream, m = optional(MessageId) }
  when    = !has_ended(c, s)
  assume  = [is_running(c, s), sum(unended[c][s]) == 0, m == null || messages[c][s].reasoning[m] == "unused"]

  also {
    when   = m != null && messages[c][s].reasoning[m] != "open"
    writes = { messages[c][s].reasoning[m] = "chunked", chunked[c][s] = chunked[c][s] + ["reasoning"] }
  }

  # The first reasoning chunk has no messageId.
  require "first_has_id" {
    clauses  = [text.clause.first_reasoning_chunk]
    category = "schema"
    holds    = m != null || contains(chunked[c][s], "reasoning")
  }

  # A chunk starts a reasoning message that is already open.
  require "not_open" {
    clauses = [text.clause.reasoning_message_ends]
    holds   = m == null || messages[c][s].reasoning[m] != "open"
  }

  observe {
    conn    = c
    stream  = s
    from    = "server"
    message = { type = "REASONING_MESSAGE_CHUNK", messageId = m }
    fill    = { delta = "One moment." }
    weight  = 0
  }
}
