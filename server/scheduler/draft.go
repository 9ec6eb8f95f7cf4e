package scheduler

import (
	"context"
	"errors"
	"fmt"

	"postern/internal/app"
	"postern/internal/service/access"
	"postern/platforms"
	"postern/server/tool"
)

type draftPrompt struct {
	Action       string `json:"action"`
	Platform     string `json:"platform"`
	Prompt       string `json:"prompt"`
	Draft        string `json:"draft,omitempty"`
	Instructions string `json:"instructions"`
}

func (s *scheduler) generatePostDraft() *tool.Tool {
	type arguments struct {
		Platform  string `json:"platform" doc:"The platform to write for." arg:"required,choices=platform"`
		Topic     string `json:"topic" doc:"What the post is about." arg:"required,max=2000"`
		Tone      string `json:"tone" doc:"How it should sound." arg:"enum=professional|casual|humorous|educational|promotional,default=professional"`
		MaxLength int    `json:"max_length" doc:"The most characters. A platform's own limit applies if it is lower." arg:"min=50,max=3000,default=500"`
		Context   string `json:"additional_context" doc:"Facts to use, or brand guidelines." arg:"max=10000,aka=context"`
	}
	return tool.New(tool.Spec{
		Name: "generate_post_draft", Title: "Get a prompt for a draft", Needs: access.Read, Hints: tool.Hints{ReadOnly: true}, Quota: 100, Samples: true, Choices: s.choices,
		Doc: "Get a writing prompt fitted to a platform's style and length, and also the drafted text if your client supports sampling. It stores nothing; to save a draft, use schedule_post with draft.",
	}, func(_ context.Context, call *app.Call, in arguments) (draftPrompt, error) {
		network := s.Networks.Find(in.Platform)
		if limit := network.Rules(platforms.Account{}, nil).Text.Max; limit > 0 {
			in.MaxLength = min(in.MaxLength, limit)
		}
		prompt := fmt.Sprintf("Write a %s post for %s, of at most %d characters, about: %s\n%s\n", in.Tone, network.Label, in.MaxLength, in.Topic, network.Style)
		if in.Context != "" {
			prompt += "Take this into account: " + in.Context + "\n"
		}
		out := draftPrompt{
			Action: "draft_prompt", Platform: in.Platform, Prompt: prompt + "Answer with the post's text only.",
			Instructions: "Write the post from prompt, show it to the user, and schedule it once they agree.",
		}
		if call.Sample == nil {
			return out, nil
		}
		// A client that declines or fails still gets the prompt.
		draft, err := call.Sample(out.Prompt, in.MaxLength+100)
		if errors.Is(err, app.ErrAskClient) {
			return out, err
		}
		if out.Draft = draft; draft != "" {
			out.Instructions = "Show draft to the user, and schedule it once they agree."
		}
		return out, nil
	})
}
