source "spec" { path = "SPEC.md" }
source "unpinned" { url = "https://example.org/spec.md" } # want E0103: needs sha256
source "short_digest" {
  url    = "https://example.org/spec.md"
  sha256 = "abc" # want E0106: 64 hexadecimal digits
}

clause "advice" {
  source   = source.spec
  modality = "should"
  quote    = "A client SHOULD ask."
  readings = ["each_time", "once"]
}
clause "loose" {
  source   = source.spec
  modality = "must"
  informal = true
  quote    = "Clients always ask."
}
clause "silent" {
  source   = source.spec
  modality = "not_specified"
}
clause "no_sentence" { # want W0002: tied to no sentence
  source   = source.spec
  modality = "may"
}
clause "both" { # want E0107: both span and quote
  source   = source.spec
  modality = "may"
  span     = "sha256:00"
  quote    = "A client MAY ask."
}
clause "sentence_as_span" {
  source   = source.spec
  modality = "may"
  span     = "A client MAY ask." # want E0106: use quote
}
clause "shouting" {
  source   = source.spec
  modality = "MUST" # want E0106: did you mean "must"
  quote    = "A client MUST ask."
}
clause "one_reading" {
  source   = source.spec
  modality = "may"
  quote    = "A client MAY ask."
  readings = ["only"] # want E0404: at least two
}

action "uncited" {} # want E0403: cites no clause
action "weather" { kind = "environment" }
action "misspelt_clause" { clauses = [clause.advise] } # want E0201: did you mean "advice"
action "clause_without_list" { clauses = clause.advice } # want E0106: takes a list
action "readings" {
  reading "twice" { clause = clause.advice } # want E0404: has no reading
  reading "once" { clause = clause.advice }
  reading "once" { clause = clause.advice } # want E0105: already has the reading
}

property "overclaims" {
  clauses = [clause.advice]
  class   = "spec_mandated" # want E0601: support spec_recommended
  holds   = true
}
property "informal_is_not_mandated" {
  clauses = [clause.loose]
  class   = "spec_mandated" # want E0601: support spec_recommended
  holds   = true
}
property "rests_on_a_faulty_clause" {
  clauses = [clause.shouting]
  class   = "spec_mandated"
  holds   = true
}
