package oauth_test

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"postern/internal/test/apptest"
	"postern/server"
	"postern/server/httpapi"
)

func TestEveryTransportAuditsARefusedMessageOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t)
		s.Set("rate_limits", "off")
		agent := s.Agent()
		stream := s.listen(agent.Key)
		transports := map[string]func(message string){
			"http":  func(message string) { agent.Post(message) },
			"sse":   func(message string) { stream.say(agent.Key, message) },
			"stdio": func(message string) { s.Try(message+"\n", "stdio") },
		}
		const params, refusedCall = `"params":{"name":"list_connections"}`, "list_connections error"
		for members, want := range map[string]string{
			`"id":1,"method":"tools/call",` + params:                             "list_connections ok",
			`"id":1,"method":"ping","method":"tools/call",` + params:             refusedCall,
			`"id":1,"method":"tools/call","method":"ping",` + params:             refusedCall,
			`"id":1,"method":"ping","Method":"tools/call",` + params:             refusedCall,
			`"id":1,"method":"ping","\u006dethod":"tools/call",` + params:        refusedCall,
			`"method":"notifications/cancelled","method":"tools/call",` + params: refusedCall,
			`"id":1,"id":2,"method":"tools/call",` + params:                      refusedCall,
			`"id":null,"method":"tools/call",` + params:                          refusedCall,
			`"id":1,"result":{},"method":"tools/call",` + params:                 refusedCall,
			`"method":"tools/call",` + params:                                    refusedCall,
			`"id":1,"method":"tools/call","params":{"name":"nope"}`:              "nope error",
			`"id":1,"method":"ping","method":"tools/list"`:                       "ping error",
			`"id":1,"method":"tools/run"`:                                        "tools/run error",
			`"id":1,"method":5`:                                                  " error",
			`"id":1,`:                                                            " error",
			`"id":1,"method":"ping"`:                                             "",
			`"id":1,"method":"tools/list"`:                                       "",
			`"method":"notifications/initialized"`:                               "",
		} {
			for transport, send := range transports {
				got := s.auditedBy(func() { send(`{"jsonrpc":"2.0",` + members + `}`) })
				equal(t, transport+" with "+members, got, want)
			}
		}
	})
}

// auditedBy lists the tool and status of each row that an act adds.
func (s site) auditedBy(act func()) string {
	before := len(s.AuditRows())
	act()
	rows := s.AuditRows()
	var added []string
	for _, row := range rows[:len(rows)-before] {
		added = append(added, row.Tool+" "+row.Status)
	}
	return strings.Join(added, ", ")
}

func TestACallToTheWrongPlaceIsAudited(t *testing.T) {
	s := newSite(t)
	key := s.Agent().Key
	for _, tt := range []struct{ method, target, body, want string }{
		{http.MethodPut, server.MCPPath, call("post_now"), "post_now error"},
		{http.MethodPost, httpapi.SSEPath, call("post_now"), "post_now error"},
		{http.MethodPost, "/mcp/nowhere", call("post_now"), "post_now error"},
		{http.MethodPost, "/api/mcp/nowhere", call("post_now"), "post_now error"},
		{http.MethodPost, "/api/v1/nowhere", "{}", " error"},
		{http.MethodPost, "http://other.example/api/v1/posts", "{}", " denied"},
		// These are how a client finds out which transport there is.
		{http.MethodGet, server.MCPPath, "", ""},
		{http.MethodPost, httpapi.SSEPath, apptest.Message("initialize", args{}), ""},
	} {
		got := s.auditedBy(func() { s.send(tt.method, tt.target, tt.body, "Authorization", "Bearer "+key) })
		equal(t, tt.method+" "+tt.target, got, tt.want)
	}
}
