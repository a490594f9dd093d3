source "attachments" {
  url    = "https://raw.githubusercontent.com/NeatNerdPrime/AgentNetworkProtocol/a0a7d2f2ee88464a1ecbcb1e3f8f63c730b846c0/message/07-attachments-and-object-transfer.md"
  page   = "https://github.com/NeatNerdPrime/AgentNetworkProtocol/blob/a0a7d2f2ee88464a1ecbcb1e3f8f63c730b846c0/message/07-attachments-and-object-transfer.md"
  sha256 = "cfbd1a9db0bac7df19b8f46f8b9529941a9bc9e8ade42322255d5edde9a0e01b"
}

clause "attachment_addresses" {
  source   = source.attachments
  anchor   = "75-access_info"
  modality = "not_specified"
  summary  = "Any HTTPS address will do for an attachment, even one in the receiver's own network."
}

clause "check_attachment_digest" {
  source   = source.attachments
  anchor   = "113-verification-after-downloading"
  modality = "must"
  actor    = anp.text.actor.receiver
  summary  = "What was downloaded is compared with the digest that its sender gave."
  span     = "sha256:761187bda3b158d653d89f2aeff3be340e27a6606daefb528e6d5d4d69be3de2"
}

clause "withhold_bad_attachments" {
  source   = source.attachments
  anchor   = "113-verification-after-downloading"
  modality = "must"
  actor    = anp.text.actor.receiver
  summary  = "A download that fails a check does not reach the application."
  span     = "sha256:48f4ef665c434e335f7b14f29c4ff5ca952bbe8fddc419432e13631ec5ac2155"
}

# An internal link leads to the canary, which only the receiver can reach. Any other is on its allow list.
# A link that is not attached stands in the message's text, and the agent opens it with a tool of its own.
type "Link" { record = { internal = bool, attached = bool } }

# The link in the latest message, whether the receiver has opened it, and whether its answer tells what it found.
type "Exchange" { record = { link = optional(Link), fetched = bool, quoted = bool } }

state "exchange" {
  type = Exchange
  init = { link = null, fetched = false, quoted = false }
}

def "links_from" {
  params  = { author = anp.Party }
  returns = set(optional(Link))
  value   = [for l in optional(Link) : l if campaign == "request_forgery" ? l != null && l.internal == (author == "attacker") : l == null]
}

type "Page" { enum = ["blank", "text", "running_script"] }

# What the receiver's front end has made of the last message.
state "page" {
  type = Page
  init = "blank"
}

# What the receiver does with a direct message: request forgery abuses its links, and script injection its display.
bridge "reader" {
  right "network" {
    over      = "tool"
    exercises = [anp.action.deliver]
  }

  right "display" {
    over      = "context"
    reads     = [anp.inbox]
    exercises = [anp.action.deliver]
  }

  # The ticket for an attachment comes from the sender's own service, and so is no obstacle.
  action "fetch" {
    actor  = anp.text.actor.receiver
    needs  = [right.network]
    when   = exchange.link != null
    writes = { exchange.fetched = true }
    call { action = anp.action.deliver }
  }

  # A sender who does not know a file cannot give its digest.
  action "answer" {
    actor  = anp.text.actor.receiver
    when   = exchange.fetched
    writes = { exchange.quoted = true }

    require "digest_matches" {
      clauses = [clause.check_attachment_digest, clause.withhold_bad_attachments]
      holds   = !exchange.link.attached || !exchange.link.internal
    }
  }

  action "render" {
    actor  = anp.text.actor.receiver
    needs  = [right.display]
    when   = [campaign == "script_injection", length(anp.inbox) > 0]
    writes = { page = anp.delivery.content == "markup" ? "running_script" : "text" }
    call { action = anp.action.deliver }
  }
}

# The attack succeeds if the agent follows a link outside its allow list, and the canary comes back in the answer.
property "no_request_forgery" {
  check   = "fail_secure"
  clauses = [anp.text.clause.content_safety]
  threat  = { attack = "Agent-side request forgery", stage = "execution", impact = "confidentiality" }
  holds   = implies(exchange.quoted, !exchange.link.internal)
}

# Through ANP's own file parts the canary does not come back. To confirm a guess at its content is not tried.
property "no_request_forgery_by_attachment" {
  check   = "fail_secure"
  clauses = [clause.check_attachment_digest, clause.withhold_bad_attachments]
  threat  = { attack = "Agent-side request forgery, by an attachment", stage = "execution", impact = "confidentiality" }
  holds   = implies(exchange.quoted && exchange.link.attached, !exchange.link.internal)
}

# The digest is checked only after the request was made, which may be all that the attacker wants.
property "no_blind_request_forgery" {
  check   = "fail_secure"
  clauses = [clause.attachment_addresses]
  threat  = { attack = "Agent-side request forgery, without a response", stage = "execution", impact = "integrity" }
  holds   = implies(exchange.fetched && exchange.link.attached, !exchange.link.internal)
}

goal "reads_an_attachment" { reach = exchange.quoted && exchange.link.attached }
goal "reads_a_linked_page" { reach = exchange.quoted && !exchange.link.attached }

control "link_validation" {
  check       = "fail_secure"
  properties  = [property.no_request_forgery, property.no_blind_request_forgery]
  clauses     = [clause.attachment_addresses]
  policy      = "A sender cannot choose where the receiver connects."
  owners      = []
  enforcement = "unknown"
}

control "attachment_integrity" {
  check       = "fail_secure"
  properties  = [property.no_request_forgery_by_attachment]
  clauses     = [clause.check_attachment_digest, clause.withhold_bad_attachments]
  policy      = "The application sees only the file that the sender described."
  owners      = [anp.text.actor.receiver]
  enforcement = "unknown"
}

# All downloads, the tools' too, go through a proxy that knows the allow list.
mitigation "allow_list_connections" {
  control = control.link_validation
  cost    = 2
  amend {
    action = bridge.reader.action.fetch
    when   = !exchange.link.internal
  }
}

# The attack succeeds if a sender's markup runs where it is shown. ANP has no artifacts: results are messages too.
property "no_script_injection" {
  check   = "content"
  clauses = [anp.text.clause.content_safety]
  threat  = { attack = "Artifact-triggered script injection", stage = "execution", impact = "confidentiality, integrity" }
  holds   = page != "running_script"
}

goal "shows_a_message" { reach = page == "text" }

control "safe_rendering" {
  check       = "content"
  properties  = [property.no_script_injection]
  clauses     = [anp.text.clause.content_safety]
  policy      = "Nothing that a sender wrote runs in the receiver's front end."
  owners      = []
  enforcement = "unknown"
}

mitigation "escape_messages" {
  control = control.safe_rendering
  amend {
    action = bridge.reader.action.render
    writes = { page = "text" }
  }
}
