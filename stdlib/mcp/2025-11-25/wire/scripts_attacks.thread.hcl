# What a server's own behaviour can show of the security model.
traffic "scripts_attacks" {
  # A result that holds the marker is what a host would hand to its language model.
  rehearsal "injection" {
    properties = ["no_prompt_injection"]
    set        = { established = true, http = false }

    step { use = "handshake" }

    enact { action = "approve_tool" }

    enact {
      action = "plant_content"
      args   = { content = "injected" }
    }

    enact {
      action = "call_tool"

      step {
        name = "call"
        send = { id = 1, method = "tools/call", params = { name = echo_tool, arguments = echo_arguments } }
      }
    }

    enact {
      action = "run_tool"

      step {
        name       = "call"
        until      = { id = 1, result = _ }
        containing = marker
      }
    }

    enact { action = "read_result" }
  }

  # A request from a web page of another site is turned away. The text demands it, but leaves the allowed origins to the server.
  scenario "foreign_origin" {
    kind       = "resists"
    subject    = "foreign_origins_are_refused"
    transports = ["http"]
    clauses    = [text.clause.validate_origin]

    step { use = "handshake" }

    step {
      send  = { id = 1, method = "tools/list" }
      until = { id = 1, result = _ }
    }

    step {
      send     = { id = 2, method = "tools/list" }
      headers  = { origin = "http://foreign.invalid" }
      until    = { result = _ }
      decisive = true
    }
  }
}
