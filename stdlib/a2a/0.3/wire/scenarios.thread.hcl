# What replay asks of an agent in 0.3 alone.
traffic "scenarios" {
  # A method has its name of 1.0.
  scenario "method_is_new" {
    kind    = "refuses"
    subject = "new_method.is_only_tried"
    step {
      name = "offence"
      send = { id = "bad", method = "SendMessage", params = { message = { parts = [{ kind = "text", text = task_text }] } } }
      twin = { message = { method = "message/send" } }
      wait = "end"
    }
  }

  # A role has its spelling of 1.0.
  scenario "role_is_new" {
    kind    = "refuses"
    subject = "new_spelling.wire_format"
    step {
      name = "offence"
      send = { id = "bad", method = "message/send", params = { message = { role = "ROLE_USER", parts = [{ kind = "text", text = task_text }] } } }
      twin = { message = { params = { message = { role = "user" } } } }
      wait = "end"
    }
  }

  # A message has no ID.
  scenario "message_lacks_id" {
    kind    = "refuses"
    subject = "request_fields.wire_format"
    step {
      name = "offence"
      send = { id = "bad", method = "message/send", params = { message = { messageId = absent(), parts = [{ kind = "text", text = task_text }] } } }
      twin = { message = { params = { message = { messageId = "twin-${run}" } } } }
      wait = "end"
    }
  }

  # The client speaks as the agent.
  scenario "client_takes_agent_role" {
    kind    = "refuses"
    subject = "role.wire_format"
    step {
      name = "offence"
      send = { id = "bad", method = "message/send", params = { message = { role = "agent", parts = [{ kind = "text", text = task_text }] } } }
      twin = { message = { params = { message = { role = "user" } } } }
      wait = "end"
    }
  }

  # A request is labelled as plain text, which a web page can send to any origin.
  scenario "body_is_plain_text" {
    kind    = "refuses"
    subject = "request_type.wire_format"
    step {
      name    = "offence"
      send    = { id = "bad", method = "message/send", params = { message = { parts = [{ kind = "text", text = task_text }] } } }
      headers = { content-type = "text/plain" }
      twin    = { headers = { content-type = "application/json" } }
      wait    = "end"
    }
  }
}
