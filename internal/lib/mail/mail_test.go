package mail

import (
	"net"
	"net/textproto"
	"strings"
	"testing"
)

func TestServersAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]Server{
		"smtp://ann:p%2Fw@mail.example?from=a+b@bakery.example":  {"mail.example", "ann", "p/w", "a+b@bakery.example", 587, startTLS},
		"SMTPS://ann@bakery.example:pw@mail.example/":            {"mail.example", "ann@bakery.example", "pw", "ann@bakery.example", 465, implicitTLS},
		"smtp://mail.example:465?from=a@bakery.example":          {"mail.example", "", "", "a@bakery.example", 465, implicitTLS},
		"smtp://localhost:2525?tls=off&from=post@bakery.example": {"localhost", "", "", "post@bakery.example", 2525, noTLS},
	} {
		if got, err := ParseServer(text); err != nil || *got != want {
			t.Errorf("%s: %+v, %v", text, got, err)
		}
	}
}

func TestARefusalNamesTheCauseAndNotThePassword(t *testing.T) {
	for text, words := range map[string]string{
		"mail.example":                                            "Write it like",
		"smtp://ann:sec/ret@mail.example":                         "%2F",
		"https://ann:secret@mail.example":                         "smtps://",
		"smtp://ann:secret@mail.example":                          "from=",
		"smtp://ann:secret@mail.example:0":                        "port",
		"smtp://ann:secret@mail.example?from=a@b.example&tls=off": "in the clear",
		"smtp://mail.example?from=a@b.example&password=secret":    "only from",
	} {
		_, err := ParseServer(text)
		if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "ret") {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestMailThatWasTakenIsSentEvenIfTheServerThenHangsUp(t *testing.T) {
	for lastWords, sent := range map[string]bool{"250 queued": true, "554 refused": false} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		go takeOneMail(listener, lastWords)
		server, err := ParseServer("smtp://" + listener.Addr().String() + "?tls=off&from=a@bakery.example")
		if err != nil {
			t.Fatal(err)
		}
		if err := server.Send(t.Context(), "b@bakery.example", "Rye", "It is warm."); (err == nil) != sent {
			t.Errorf("after %q: %v", lastWords, err)
		}
	}
}

func TestARelayWithNoTLSIsRefusedWithTheFix(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	go takeOneMail(listener, "250 queued")
	server, err := ParseServer("smtp://" + listener.Addr().String() + "?from=a@bakery.example")
	if err == nil {
		err = server.Send(t.Context(), "b@bakery.example", "Rye", "It is warm.")
	}
	if err == nil || !strings.Contains(err.Error(), "tls=off") {
		t.Errorf("sending gave %v", err)
	}
}

func takeOneMail(listener net.Listener, lastWords string) {
	defer listener.Close()
	connection, err := listener.Accept()
	if err != nil {
		return
	}
	talk := textproto.NewConn(connection)
	defer talk.Close()
	_ = talk.PrintfLine("220 ready")
	for line, err := talk.ReadLine(); err == nil && line != "DATA"; line, err = talk.ReadLine() {
		_ = talk.PrintfLine("250 ok")
	}
	_ = talk.PrintfLine("354 go on")
	_, _ = talk.ReadDotBytes()
	_ = talk.PrintfLine("%s", lastWords)
}

func TestARecipientIsOneAddress(t *testing.T) {
	for text, want := range map[string]string{
		"mailto:a+b@bakery.example": "a+b@bakery.example", "MAILTO:a%40bakery.example": "a@bakery.example", "a@bakery.example": "a@bakery.example",
		"mailto:a@bakery.example,b@mill.example": "", "mailto:a@bakery.example?bcc=b@mill.example": "",
		"mailto:a@bakery.example%0D%0ABcc:b@mill.example": "", "mailto:": "",
	} {
		if got, err := Recipient(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%s: %q, %v", text, got, err)
		}
	}
}
