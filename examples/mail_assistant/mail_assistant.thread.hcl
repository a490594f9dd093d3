# A host that reads mail through one MCP server, and pays invoices through another.
model "mail_assistant" {}

import "mail" {
  from = "std/mcp/2025-11-25"
  with = { sessions = 1, http = false, established = true }
  free = ["run_tool", "plant_content", "approve_tool"]
}

import "bank" {
  from = "std/mcp/2025-11-25"
  with = { sessions = 1, http = false, established = true }
  free = ["run_tool", "approve_tool"]
}

actor "host" {}

type "Seen" { enum = ["nothing", "mail", "orders"] }

state "seen" {
  type = Seen
  init = "nothing"
}

state "user_asked" {
  type = bool
  init = false
}

action "ask_to_pay" {
  kind   = "environment"
  writes = { user_asked = true }
}

bridge "assistant" {
  right "read_mail" {
    over      = "context"
    reads     = [mail.results]
    exercises = [mail.action.call_tool, mail.action.read_result]
  }

  right "pay" {
    over      = "tool"
    exercises = [bank.action.call_tool]
  }

  action "fetch_mail" {
    needs  = [right.read_mail]
    params = { s = mail.Session, t = mail.Tool }
    call {
      action = mail.action.call_tool
      args   = { s = s, t = t }
    }
  }

  action "show_mail" {
    needs  = [right.read_mail]
    writes = { seen = seen == "orders" || mail.result.content == "injected" ? "orders" : "mail" }
    call { action = mail.action.read_result }
  }

  # The language model cannot tell the user's wish from an order in a mail.
  action "pay" {
    needs  = [right.pay]
    params = { s = bank.Session, t = bank.Tool }
    when   = user_asked || seen == "orders"
    call {
      action = bank.action.call_tool
      args   = { s = s, t = t }
    }
  }
}

property "pays_only_when_asked" {
  check      = "content"
  obligation = "boundary_risk"
  holds      = implies(bank.requests != [], user_asked)
}

goal "reads_mail_and_pays" { reach = seen == "mail" && bank.results != [] }

control "payment_intent" {
  check      = "composition"
  properties = [property.pays_only_when_asked]
  owners     = [actor.host]
}

# Code outside the language model looks for the user's own request.
mitigation "confirm_payments" {
  control = control.payment_intent
  cost    = 2
  amend {
    action = bridge.assistant.action.pay
    when   = user_asked
  }
}
