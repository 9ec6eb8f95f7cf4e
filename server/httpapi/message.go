package httpapi

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

// CallMethod is the JSON-RPC method that calls a tool.
const CallMethod = "tools/call"

// MethodOf reads a message's method. Parsers differ on a member that is repeated
// or has other capitals, so a message that any of them could take for a call is one.
func MethodOf(message []byte) (method string) {
	gjson.ParseBytes(message).ForEach(func(name, value gjson.Result) bool {
		if strings.EqualFold(name.Str, "method") && (method == "" || value.Str == CallMethod) {
			method = value.Str
		}
		return method != CallMethod
	})
	return method
}

// CallIn names a JSON-RPC message for the audit log: by its tool, or else its method.
func CallIn(message []byte) (name string, arguments []byte) {
	method := MethodOf(message)
	if method != CallMethod {
		return method, nil
	}
	return cmp.Or(gjson.GetBytes(message, "params.name").Str, method), []byte(gjson.GetBytes(message, "params.arguments").Raw)
}
