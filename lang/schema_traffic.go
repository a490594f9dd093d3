package lang

import "slices"

// The blocks that tie a model to messages on the wire.

var categoryAttr = AttrSpec{
	Name: "category", Choices: []string{"schema", "version", "lifecycle", "correlation", "transport"},
	Doc: "The kind of fault that traffic has if it breaks this.",
}

// lineAttrs are the patterns for the parts of a recorded line.
var lineAttrs = []AttrSpec{
	{Name: "conn", Form: Expression, Doc: "A pattern for the connection."},
	{Name: "from", Form: Expression, Doc: "A pattern for the sender: client or server."},
	{Name: "message", Form: Expression, Doc: "A pattern for the message."},
	{Name: "headers", Form: Expression, Doc: "A pattern for the HTTP headers, whose names are in lower case."},
	{Name: "status", Form: Expression, Doc: "A pattern for the HTTP status."},
	{Name: "protocol", Form: Expression, Doc: "A pattern for the protocol's name."},
	{Name: "request", Form: Expression, Doc: "A pattern for the request that a response answers, or that opened the stream."},
	{Name: "request_headers", Form: Expression, Doc: "A pattern for the HTTP headers of that request."},
	{Name: "exchange", Form: Expression, Doc: "A pattern for an identity that a request shares with its responses and its stream."},
	{Name: "stream", Form: Expression, Doc: "A pattern for the HTTP exchange that carries the line."},
	{Name: "transport", Form: Expression, Doc: "A pattern for the transport: stdio or http."},
	{Name: "verb", Form: Expression, Doc: "A pattern for the method of the HTTP request."},
	{Name: "batched", Form: Expression, Doc: "A pattern for whether the message came in an array."},
	{Name: "event", Choices: []string{"close", "request", "response", "garbage"}, Doc: "Matches a line that has this in place of a message."},
}

func withLine(more ...AttrSpec) []AttrSpec { return slices.Concat(lineAttrs, more) }

var observeSpec = &BlockSpec{Kind: "observe", Label: Anonymous, Doc: "The message that stands for this action on the wire.", Attrs: withLine(
	AttrSpec{Name: "args", Form: Table, Doc: "Values for parameters that the message does not hold."},
	AttrSpec{Name: "fill", Form: Expression, Doc: "Fields that a generated message needs and the model ignores."},
	AttrSpec{Name: "fill_headers", Form: Expression, Doc: "The same, for its HTTP headers."},
	AttrSpec{Name: "weight", Form: Expression, Doc: "How often it is generated, against the default of 1."},
	AttrSpec{Name: "match", Form: Expression, Doc: "A further filter, in plain HCL."},
	AttrSpec{Name: "each", Form: Expression, Doc: "An array, of which every element is one step."},
	AttrSpec{Name: "item", Form: Expression, Doc: "With each, a pattern for the element."},
	AttrSpec{Name: "clauses", Form: References, Doc: "The clauses that a malformed message breaks. By default, the action's."},
	categoryAttr,
)}

var trafficSpec = &BlockSpec{
	Kind: "traffic", Doc: "How the protocol's messages are framed, recognised, validated and drifted.",
	Attrs: []AttrSpec{
		{Name: "json_rpc", Form: References, Doc: "The clauses that make every message JSON-RPC 2.0."},
		{Name: "session_header", Doc: "The HTTP header that tells connections apart."},
		{Name: "event_types", Form: Texts, Doc: "The types of server-sent event that clients read, if not all."},
		{Name: "transports", Form: Texts, Doc: "Those to generate traffic for: stdio, http or both."},
		{Name: "fill_headers", Form: Table, Doc: "The HTTP headers of generated lines, under client and server."},
		{Name: "replies", Form: Table, Doc: "The results that a script gives to its peer's requests, by method."},
		{Name: "barrier", Doc: "The scenario that ends each derived case, so that late messages are seen."},
	},
	Blocks: []*BlockSpec{signatureSpec, opensSpec, schemaSpec, driftSpec, settingSpec, adaptSpec, scenarioSpec, rehearsalSpec},
}

var signatureSpec = &BlockSpec{Kind: "signature", Label: Anonymous, Doc: "A line by which unlabelled traffic is known to be of this version.", Attrs: withLine(
	AttrSpec{Name: "tentative", Form: Flag, Doc: "It counts only if no other signature turns up."},
)}

var opensSpec = &BlockSpec{Kind: "opens", Label: Anonymous, Doc: "A line that starts a new connection over HTTP.", Attrs: lineAttrs}

var schemaSpec = &BlockSpec{Kind: "schema", Doc: "Which definition of a JSON Schema some messages are held to.", Attrs: withLine(
	AttrSpec{Name: "source", Form: Reference, Required: true, Doc: "The schema."},
	AttrSpec{Name: "part", Required: true, Doc: "The path of what is validated, such as message.result."},
	AttrSpec{Name: "by", Required: true, Doc: "The path of the string that picks the definition, such as request.method."},
	AttrSpec{Name: "definitions", Form: TextTable, Required: true, Doc: "For each such string, the definition's name, or several with | between."},
	AttrSpec{Name: "lenient", Form: Flag, Doc: "Fields that the schema does not know are allowed, whatever it says."},
	clausesAttr,
)}

var driftSpec = &BlockSpec{
	Kind: "drift", Doc: "An edit that puts one fault into valid traffic or, without a category, none.",
	Attrs: []AttrSpec{
		{
			Name: "operator", Required: true, Doc: "The kind of edit.",
			Choices: []string{"changed_field", "wrong_version", "drop", "duplicate", "delay", "revival", "misrouted_id", "cancel_race"},
		},
		categoryAttr,
		{Name: "names", Form: Texts, Doc: "Variables, which have one value in all its lines."},
	},
	Blocks: []*BlockSpec{driftLineSpec},
}

var driftLineSpec = &BlockSpec{Kind: "line", Label: Anonymous, Doc: "The next line that a drift looks for, or adds.", Attrs: withLine(
	AttrSpec{Name: "edit", Choices: []string{"drop", "delay", "repeat", "insert"}, Doc: "What happens to it."},
	AttrSpec{Name: "change", Form: Expression, Doc: "New values for its message, headers, status or from, or those of its repeat."},
	AttrSpec{Name: "shows", Form: Flag, Doc: "The fault is first seen here, and not at the last line that is edited."},
)}
