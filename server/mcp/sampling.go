package mcp

import (
	"context"
	"strings"
	"time"

	"postern/internal/app"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

const (
	// Under the minute that some clients allow a call.
	samplingTimeout = 45 * time.Second
	samplingID      = "draft"
)

// sampler asks the client's model, in whichever way its protocol era allows.
type sampler struct {
	ctx     context.Context
	mcp     *server.MCPServer
	request *mcp.CallToolRequest
	// question is the answer that has a modern client call again with the sample.
	question *mcp.CallToolResult
}

// available checks what mcp-go does not: a client that never said it samples would never answer.
func (s *sampler) available() bool {
	if info := server.RequestProtocolInfoFromContext(s.ctx); info != nil && info.Modern {
		return info.ClientCapabilities.Sampling != nil
	}
	session, known := server.ClientSessionFromContext(s.ctx).(server.SessionWithClientInfo)
	_, reachable := session.(server.SessionWithSampling)
	return known && reachable && session.GetClientCapabilities().Sampling != nil
}

func (s *sampler) sample(prompt string, maxTokens int) (string, error) {
	message := mcp.SamplingMessage{Role: mcp.RoleUser, Content: mcp.NewTextContent(prompt)}
	params := mcp.CreateMessageParams{MaxTokens: maxTokens, Messages: []mcp.SamplingMessage{message}}
	if !server.IsModernRequest(s.ctx) {
		ctx, cancel := context.WithTimeout(s.ctx, samplingTimeout)
		defer cancel()
		result, err := s.mcp.RequestSampling(ctx, mcp.CreateMessageRequest{CreateMessageParams: params}) //nolint:staticcheck // clients of the earlier era have only this
		return textOf(result), err
	}
	// The second call is judged afresh and carries no state of ours, so there is nothing to sign.
	if responses := s.request.Params.InputResponses; len(responses) > 0 {
		return textOf(server.SamplingResponse(responses, samplingID)), nil
	}
	s.question = server.NewInputRequestBuilder("").Sample(samplingID, params).ToolResult()
	return "", app.ErrAskClient
}

func textOf(result *mcp.CreateMessageResult) string {
	if result == nil {
		return ""
	}
	content, _ := mcp.ParseSamplingContent(result.Content) // what cannot be read is no draft
	if blocks, several := content.([]mcp.Content); several && len(blocks) > 0 {
		content = blocks[0]
	}
	text, _ := content.(mcp.TextContent)
	return strings.TrimSpace(text.Text)
}
