package portal

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"postern/internal/service/posts"
	"postern/platforms"
	"postern/platforms/whatsapp"
	"postern/server/tool"
)

// phone is a number with its plus, without which WhatsApp may put the sender's country code in front.
type phone string

func (phone) Clean(text string) (string, error) {
	digits := strings.NewReplacer(" ", "", "-", "", ".", "", "(", "", ")", "").Replace(text)
	if digits = strings.TrimPrefix(digits, "+"); !isDigits(digits) || digits[0] == '0' || len(digits) < 7 || len(digits) > 15 {
		return "", errors.New("a phone number that starts with its country code, such as +1 650 555 0123")
	}
	return "+" + digits, nil
}

type senderIn struct {
	Sender id `json:"phoneNumberId" doc:"The id of the business's number. Default: the account's, or WHATSAPP_PHONE_NUMBER_ID."`
}

type recipientIn struct {
	To phone `json:"to" doc:"The recipient's number, with its country code." arg:"required"`
}

type waMessageIn struct {
	Message string `json:"messageId" doc:"The id of a message that was received, which starts with wamid." arg:"required"`
}

type message struct {
	Product       string `json:"messaging_product"`
	RecipientType string `json:"recipient_type,omitempty"`
	To            phone  `json:"to,omitempty"`
	Type          string `json:"type,omitempty"`
	Status        string `json:"status,omitempty"`
	Message       string `json:"message_id,omitempty"`
	Text          struct {
		Body    string `json:"body"`
		Preview bool   `json:"preview_url"`
	} `json:"text,omitzero"`
	Template template `json:"template,omitzero"`
	Image    file     `json:"image,omitzero"`
	Video    file     `json:"video,omitzero"`
	Audio    file     `json:"audio,omitzero"`
	Document file     `json:"document,omitzero"`
	Reaction struct {
		Message string `json:"message_id"`
		Emoji   string `json:"emoji"`
	} `json:"reaction,omitzero"`
}

type template struct {
	Name     string `json:"name"`
	Language struct {
		Policy string `json:"policy"`
		Code   string `json:"code"`
	} `json:"language"`
	Components []component `json:"components,omitempty"`
}

// component is a part of a template, or one of that part's parameters.
type component struct {
	Type       string      `json:"type"`
	Text       string      `json:"text,omitempty"`
	Parameters []component `json:"parameters,omitempty"`
}

type file struct {
	Link     link   `json:"link"`
	Caption  string `json:"caption,omitempty"`
	Filename string `json:"filename,omitempty"`
}

func (in recipientIn) message(kind string) message {
	return message{Product: "whatsapp", RecipientType: "individual", To: in.To, Type: kind}
}

func (c *toolCall) messageRequest(body any) platforms.Request {
	return platforms.Request{Path: c.target.path("messages"), Body: platforms.JSON(body)}
}

func (c *toolCall) message(m message) (tool.Text, error) {
	said := []string{string(c.target), string(platforms.MustJSON(m))}
	return c.change(c.messageRequest(m), posts.RemoteChange{Message: said, MayRepeat: true})
}

const (
	withinADay = " It is delivered only within 24 hours of the recipient's last message; otherwise use whatsapp_send_template."
	accepted   = " Success means accepted, not delivered. Each call sends another message, unless the answer to the same call was lost."
)

func (p *portal) whatsappTools() []*tool.Tool {
	set := &toolSet{
		portal: p, network: whatsapp.Network, client: graphClient, variables: []string{whatsappToken, facebookToken},
		targetName: "phoneNumberId", targetVariable: whatsappPhone, targetForm: id(""), confined: confinement{"wabaId": ownBusiness},
	}
	return []*tool.Tool{
		declare(set, adds, "send_message", "Send a WhatsApp message", "Send text to one person."+withinADay+accepted,
			func(c *toolCall, in struct {
				recipientIn
				Text    string `json:"text" doc:"The message." arg:"required,max=4096"`
				Preview bool   `json:"previewUrl" doc:"Show a preview of the first link."`
				senderIn
			}) (tool.Text, error) {
				m := in.message("text")
				m.Text.Body, m.Text.Preview = in.Text, in.Preview
				return c.message(m)
			}),
		declare(set, adds, "send_template", "Send a WhatsApp template",
			"Send an approved template to one person, which Meta may charge for."+accepted, sendTemplate),
		declare(set, adds, "send_media", "Send a file on WhatsApp",
			"Send an image, video, audio file or document to one person."+withinADay+accepted, sendMedia),
		declare(set, replaces, "send_reaction", "React to a WhatsApp message", "Set or remove your reaction to a WhatsApp message.",
			func(c *toolCall, in struct {
				recipientIn
				waMessageIn
				Emoji *string `json:"emoji" doc:"One emoji, or \"\" to remove the reaction." arg:"required"`
				senderIn
			}) (tool.Text, error) {
				m := in.message("reaction")
				m.Reaction.Message, m.Reaction.Emoji = in.Message, *in.Emoji
				return c.replace(c.messageRequest(m))
			}),
		declare(set, acknowledges, "mark_as_read", "Mark a WhatsApp message read",
			"Show the sender that a WhatsApp message, and those before it, were read.",
			func(c *toolCall, in struct {
				waMessageIn
				senderIn
			}) (tool.Text, error) {
				return c.replace(c.messageRequest(message{Product: "whatsapp", Status: "read", Message: in.Message}))
			}),
		declare(set, reads, "get_business_profile", "Read the WhatsApp profile", "Read the business profile that people see on WhatsApp.",
			func(c *toolCall, _ senderIn) (tool.Text, error) {
				return c.show(c.target.path("whatsapp_business_profile"),
					"fields", "about,address,description,email,profile_picture_url,websites,vertical")
			}),
		declare(set, lists, "list_templates", "List WhatsApp templates",
			"List a WhatsApp Business Account's templates. Only APPROVED ones can be sent.",
			func(c *toolCall, in struct {
				Business id `json:"wabaId" doc:"The id of the WhatsApp Business Account." arg:"required"`
				limitIn
			}) (tool.Text, error) {
				return c.edge(in.Business.path("message_templates"), "id,name,status,category,language,components", in.Limit)
			}),
		declare(set, reads, "get_media_url", "Find a WhatsApp file",
			"Read the address, type and size of a file sent on WhatsApp. The address lasts 5 minutes, and needs the access token.",
			func(c *toolCall, in struct {
				Media id `json:"mediaId" doc:"The id of a file in a message that was received." arg:"required"`
			}) (tool.Text, error) {
				// Given a number, WhatsApp refuses any other's files. But the id could be of something that is no file.
				found, err := c.get(in.Media.path(), "phone_number_id", string(c.target))
				if err == nil && c.connected() {
					err = c.mustOwn(found.Get("mime_type").Exists(), argument{"mediaId", in.Media}, "")
				}
				return c.answer(found), err
			}),
	}
}

func sendTemplate(c *toolCall, in struct {
	recipientIn
	Name       string `json:"templateName" doc:"An approved template from whatsapp_list_templates." arg:"required"`
	Language   string `json:"languageCode" doc:"One of the template's languages, such as en_US." arg:"default=pt_BR"`
	Parameters string `json:"bodyParameters" doc:"The values of {{1}}, {{2}} and so on, separated by commas. None may be blank or hold a comma."`
	senderIn
}) (tool.Text, error) {
	m := in.message("template")
	m.Template.Name, m.Template.Language.Code, m.Template.Language.Policy = in.Name, in.Language, "deterministic"
	if in.Parameters != "" {
		body := component{Type: "body"}
		for value := range strings.SplitSeq(in.Parameters, ",") {
			if value = strings.TrimSpace(value); value == "" {
				return "", invalid("bodyParameters has a blank value, which would move the later ones into the wrong places. Give every value.")
			}
			body.Parameters = append(body.Parameters, component{Type: "text", Text: value})
		}
		m.Template.Components = []component{body}
	}
	return c.message(m)
}

func sendMedia(c *toolCall, in struct {
	recipientIn
	Link     link   `json:"mediaUrl" doc:"The file's public address." arg:"required"`
	Type     string `json:"mediaType" doc:"What the file is." arg:"required,enum=image|video|audio|document"`
	Caption  string `json:"caption" doc:"Text to show with it. Not sent with audio." arg:"max=1024"`
	Filename string `json:"filename" doc:"The name to show. Sent only with a document."`
	senderIn
}) (tool.Text, error) {
	m := in.message(in.Type)
	switch in.Type {
	case "image":
		m.Image = file{Link: in.Link, Caption: in.Caption}
	case "video":
		m.Video = file{Link: in.Link, Caption: in.Caption}
	case "audio":
		m.Audio = file{Link: in.Link}
	default:
		m.Document = file{in.Link, in.Caption, in.Filename}
	}
	return c.message(m)
}

func ownBusiness(c *toolCall, business argument) error {
	numbers, err := c.get(business.value.path("phone_numbers"), "fields", "id", "limit", "100")
	isOwn := func(number gjson.Result) bool { return c.isAccount(number.String()) }
	return cmp.Or(err, c.mustOwn(slices.ContainsFunc(numbers.Get("data.#.id").Array(), isOwn), business, ""))
}
