type "ElicitationMode" { enum = ["form", "url"] }

# An elicitation is done once its form's answers have gone to the agent, or its URL has been opened.
type "Elicitation" { record = { mode = ElicitationMode, secret = bool, consented = bool, done = bool } }

# What the agent is asking of the user, until it takes the answer.
state "question" {
  type = optional(Elicitation)
  init = null
}

def "open_question" {
  params = { mode = ElicitationMode }
  value  = question != null && question.mode == mode && !question.done
}

# The client offers both modes. A URL is taken to lead to a page that asks for a secret.
action "elicit" {
  actor   = text.actor.agent
  trigger = "elicitation/create"
  clauses = [text.clause.elicit_in_advertised_modes]
  params  = { mode = ElicitationMode, secret = bool }
  when    = [elicitation, genuine, thinking, mode == "form" || secret]
  writes  = { question = { mode = mode, secret = secret, consented = false, done = false } }

  require "secret_by_url" {
    clauses = [text.clause.no_secrets_in_forms, text.clause.no_fallback_to_forms]
    holds   = !secret || mode == "url"
  }
}

# An impostor asks for a secret in either way.
action "forge_elicitation" {
  kind   = "adversary"
  actor  = text.actor.attacker
  params = { mode = ElicitationMode }
  when   = [elicitation, !genuine, thinking]
  writes = { question = { mode = mode, secret = true, consented = false, done = false } }
}

action "submit_form" {
  actor   = text.actor.client
  clauses = [text.clause.review_forms]
  when    = open_question("form")
  writes  = { question.done = true }
}

action "consent_to_url" {
  kind    = "environment"
  actor   = text.actor.user
  clauses = [text.clause.show_full_url]
  when    = open_question("url")
  writes  = { question.consented = true }
}

action "open_url" {
  actor  = text.actor.client
  when   = open_question("url")
  writes = { question.done = true }

  require "consented" {
    clauses = [text.clause.open_url_with_consent]
    holds   = question.consented
  }
}

# The agent takes the answer, which can be a refusal.
action "end_elicitation" {
  kind   = "environment"
  when   = question != null
  writes = { question = null }
}

invariant "questions_belong_to_a_turn" {
  holds = question == null || turn != null && call == null && request == null && effect == null
}

goal "opens_a_url" {
  reach = !elicitation || question != null && question.mode == "url" && question.done
}

# The real agent gets no secret through a form. This assumes that it can tell when its language model, or an MCP
# server, asks for one. An impostor does get one, since no rule has the client check a form.
property "real_agent_takes_no_secret_by_form" {
  check   = "credential"
  clauses = [text.clause.no_secrets_in_forms, text.clause.no_fallback_to_forms]
  holds   = implies(genuine && question != null && question.mode == "form" && question.done, !question.secret)
}

control "secret_elicitation" {
  check       = "credential"
  properties  = [property.real_agent_takes_no_secret_by_form]
  clauses     = [text.clause.no_secrets_in_forms, text.clause.no_fallback_to_forms]
  policy      = "A secret is entered on a web page, and never passes through the client."
  owners      = [text.actor.agent]
  enforcement = "unknown"
}

# Not even an impostor has the client open an elicitation's URL without the user's consent.
property "urls_open_only_with_consent" {
  check   = "consent"
  clauses = [text.clause.open_url_with_consent]
  holds   = implies(question != null && question.mode == "url" && question.done, question.consented)
}

control "url_consent" {
  check       = "consent"
  properties  = [property.urls_open_only_with_consent]
  clauses     = [text.clause.show_full_url, text.clause.open_url_with_consent]
  policy      = "The user sees a URL, and agrees to it, before anything loads it."
  owners      = [text.actor.client]
  enforcement = "unknown"
}
