clause "notify_list_changed" {
  source   = source.tools
  anchor   = "list-changed-notification"
  modality = "should"
  actor    = actor.server
  summary  = "A server that promised to announce changes to its tools tells those who listen."
  span     = "sha256:9b3fc511d4a93049f380f7ffdb4c8b009dd88fafd14e5716946e8b4bee6ad417"
}

clause "only_requested_notifications" {
  source   = source.subscriptions
  anchor   = "opening-a-stream"
  modality = "must"
  actor    = actor.server
  summary  = "A client gets only the kinds of notice that it asked for."
  span     = "sha256:58479f36a2d0ad84d68dda0345100e35e6e1401476c696c819bbb9d791174bb1"
}

clause "subscription_can_end" {
  source   = source.subscriptions
  anchor   = "cancellation"
  modality = "may"
  informal = true
  summary  = "A subscription is lost with its connection."
  span     = "sha256:495db9d10942d45afc287f419286f6be517e59059bc0bbe21c2d482c8145a801"
}

# validate_token_first also bars giving data to the unauthorized, but it speaks of the check before a request is processed.
clause "subscription_after_expiry" {
  source   = source.subscriptions
  anchor   = "cancellation"
  modality = "not_specified"
  summary  = "Nothing ends a subscription when the token that opened it expires."
}

clause "refetch_stale_listing" {
  source   = source.caching
  anchor   = "freshness-calculation"
  modality = "should"
  actor    = actor.client
  summary  = "A list that has outlived its time is fetched again before use."
  span     = "sha256:429737d2900f5f9245b5d541b57dfa821da30811a5e9c4deaed2c4b0640421cf"
}

clause "change_before_expiry" {
  source   = source.caching
  anchor   = "time-to-live-ttl-field"
  modality = "may"
  actor    = actor.server
  summary  = "What a client has cached can change while it still counts as fresh."
  span     = "sha256:f776197b6c542f73edfb8b1ff056d220922a73a26a853253909aabd94e5295a7"
}
