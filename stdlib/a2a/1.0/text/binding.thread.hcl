clause "json_rpc" {
  source   = source.specification
  anchor   = "93-base-request-structure"
  modality = "must"
  summary  = "Messages of this binding are JSON-RPC 2.0."
  span     = "sha256:907ea8b75906a347e3cdfd249ebaac7ec67ad086868f015d50b341b40e18522d"
}

clause "answer_with_request_id" {
  source   = source.specification
  anchor   = "91-protocol-requirements"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "The binding is JSON-RPC, in which a response bears the id of its request."
  span     = "sha256:66d910c4c7bdddb6bed8126bc38280d16b803e924bb40baef3a469f7aa4e332e"
}

clause "one_response" {
  source   = source.specification
  anchor   = "9-json-rpc-protocol-binding"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A call has one JSON-RPC response, unless it streams."
  span     = "sha256:8ac221db683b7ec8dd59a73dcafb016c16a9e99e850a739b143eedec15672a6a"
}

clause "json_content_type" {
  source   = source.specification
  anchor   = "91-protocol-requirements"
  modality = "must"
  informal = true
  summary  = "A body is labelled as JSON."
  span     = "sha256:1e3f4cbf7fb95cf5f982de6e7b85e6d068a5289c26ed4170f539f2e8f602e939"
}

clause "streams_are_events" {
  source   = source.specification
  anchor   = "942-sendstreamingmessage"
  modality = "must"
  informal = true
  actor    = actor.server
  summary  = "A stream is a successful HTTP response, of server-sent events."
  span     = "sha256:4864b541200111d6b23c088061a339bee8995f6ea7d55a2bd531e23448979d34"
}

clause "method_names" {
  source   = source.specification
  anchor   = "91-protocol-requirements"
  modality = "must"
  informal = true
  actor    = actor.client
  summary  = "Methods are named as in gRPC."
  span     = "sha256:87af802ffee0fe583e701e31c2b2842a50875465b8b24da4915156defff4209a"
}

clause "parameters_are_headers" {
  source   = source.specification
  anchor   = "92-service-parameter-transmission"
  modality = "must"
  actor    = actor.client
  summary  = "In this binding the version travels in a header."
  span     = "sha256:c762cc200d624cc55064d3eccbef4a5683343abbdba84be3122a5d9cd5965655"
}

clause "no_patch_versions" {
  source   = source.specification
  anchor   = "36-versioning"
  modality = "should"
  actor    = actor.client
  summary  = "A version is given without its patch number."
  span     = "sha256:3d208036ec075da65b4b2a18df2f29342c53dceddbbdc862ea0cc104be8b0834"
}

clause "required_fields" {
  source   = source.specification
  anchor   = "57-field-presence-and-optionality"
  modality = "must"
  summary  = "A required field is there, with a value."
  span     = "sha256:25776e538156a85a25df5f7f71cdf2e998566d8f04541df16344d68750a197aa"
}

clause "required_arrays" {
  source   = source.specification
  anchor   = "57-field-presence-and-optionality"
  modality = "must"
  summary  = "A required array is not empty."
  span     = "sha256:468ae23cc13b9091837380275806996ec6c7de000c2e36ece41774f29be33299"
}

clause "results_fit_methods" {
  source   = source.specification
  anchor   = "4-protocol-data-model"
  modality = "must"
  summary  = "Every binding carries the objects of the one data model."
  span     = "sha256:ebfa453807fb909febcc6f0874bee2c8a4d32aa92c8a1ed02e1830f081649dda"
}

clause "camel_case" {
  source   = source.specification
  anchor   = "55-json-field-naming-convention"
  modality = "must"
  summary  = "Field names are in camel case."
  span     = "sha256:e6c92dc7138df644fcc6b6c5d7162397b6b8520d40b01d3be9ab8cf1299bd31c"
}

clause "enum_names" {
  source   = source.specification
  anchor   = "55-json-field-naming-convention"
  modality = "must"
  summary  = "States and roles are spelt as the data model names them."
  span     = "sha256:106f23225babeed50e39a9d38a19a98caf999a92f52f16f0b97dc5c8fd199c8c"
}

clause "members_name_types" {
  source   = source.specification
  anchor   = "a21-breaking-change-kind-discriminator-removed"
  modality = "must"
  informal = true
  summary  = "The key that holds an object tells its type."
  span     = "sha256:3a2737d8abb8466ab966f0aee6ccae71909d80acd24b7ca3cc452c8de99f386e"
}

clause "no_kind" {
  source   = source.specification
  anchor   = "a21-breaking-change-kind-discriminator-removed"
  modality = "should"
  informal = true
  actor    = actor.server
  summary  = "Objects have no kind field any more."
  span     = "sha256:036b5daca6b785cf8e60390193cbfccf04ad85ca54788fddce558363eac68ef5"
}

clause "utc_timestamps" {
  source   = source.specification
  anchor   = "561-timestamps"
  modality = "must"
  summary  = "A time is ISO 8601 text, in UTC."
  span     = "sha256:6ad3a38574bddb0ad8c5147e7f7d622e6a1454bebe2f814f9693d81824b83255"
}

clause "roles_name_senders" {
  source   = source.schema
  anchor   = "/definitions/Message/properties/role"
  modality = "must"
  informal = true
  summary  = "A message's role says which side sent it."
  span     = "sha256:35c222ef7e3e2d623122f2c3da67fb5c8a4b9866d533167bc7be74739d747322"
}

clause "schema_is_derived" {
  source   = source.specification
  anchor   = "14-normative-content"
  modality = "may"
  summary  = "The JSON Schema is a convenience, and binds nobody."
  span     = "sha256:4b5ebd06d830aa3da899e3b80e07be52d74fe94cc843be35230182737ab341b3"
}

clause "use_error_codes" {
  source   = source.specification
  anchor   = "332-error-handling"
  modality = "must"
  actor    = actor.server
  summary  = "A refusal uses the error that fits the fault."
  span     = "sha256:e50f176341f35c75d7d253149ce45549634556088bcff6db12568dcb54e949f7"
}

clause "map_error_codes" {
  source   = source.specification
  anchor   = "54-error-code-mappings"
  modality = "must"
  actor    = actor.server
  summary  = "Each of the named errors has its own code."
  span     = "sha256:9fe22f1cbcde2269c7134000d8d2448cac822cd691c55a16e52394a338abe8f3"
}

clause "typed_error_details" {
  source   = source.specification
  anchor   = "95-error-handling"
  modality = "must"
  actor    = actor.server
  summary  = "Each detail of an error names its type."
  span     = "sha256:dea7d56c177d04709c3b7c73abcbfa995531ebddbee4c2a7432b80840ec7bfc2"
}

clause "streaming_needs_declaration" {
  source   = source.specification
  anchor   = "334-capability-validation"
  modality = "must"
  actor    = actor.server
  summary  = "An agent whose card does not offer streams refuses them."
  span     = "sha256:9d66f8f5baad72fdb447e003c64d7d223add68e2813ffc37133669aa820a4a56"
}

clause "extended_card_needs_declaration" {
  source   = source.specification
  anchor   = "334-capability-validation"
  modality = "must"
  actor    = actor.server
  summary  = "An agent whose card offers no extended one refuses to give it."
  span     = "sha256:b37aaa43a1bd4a8553e561758c245f0662ebd9d732b07ede14cceac6aa1aef19"
}
