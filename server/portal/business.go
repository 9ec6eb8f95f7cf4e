package portal

import (
	"net/http"
	"strconv"
	"strings"

	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
	"postern/internal/service/posts"
	"postern/platforms"
	"postern/platforms/google"
	"postern/platforms/networks/googlebusiness"
	"postern/server/tool"
)

type ownerIn struct {
	Owner accountID `json:"accountId" doc:"An id or name from google_business_list_accounts." arg:"required"`
}

func (in ownerIn) confine(c *toolCall) error {
	return c.ownAccount(in.Owner, googlebusiness.LocationOf(c.session.Account).AccountID)
}

func (c *toolCall) ownAccount(given accountID, own string) error {
	if string(given) != own {
		return c.notOwn("accountId", string(given), own)
	}
	return nil
}

// named is how Google's reports and lists name a thing.
type named struct {
	Name string `json:"name"`
}

// listAccount answers for a connected account, whose token may reach more than the Google account that it is under.
func (c *toolCall) listAccount(own string) (tool.Text, error) {
	return c.answer(struct {
		Accounts []named `json:"accounts"`
	}{[]named{{"accounts/" + own}}}), nil
}

type locationIn struct {
	Location locationID `json:"locationId" doc:"An id or name from google_business_list_locations." arg:"required"`
}

func (in locationIn) target() (string, string) { return "locationId", string(in.Location) }

type placeIn struct {
	ownerIn
	locationIn
}

func (in placeIn) url() string {
	return googlebusiness.Location{AccountID: string(in.Owner), LocationID: string(in.Location)}.URL()
}

type maskIn struct {
	Mask string `json:"readMask" doc:"The fields to read, separated by commas." default:"name,title,storefrontAddress,phoneNumbers,websiteUri,regularHours,categories,metadata"`
}

type gbLocationsIn struct {
	ownerIn
	PageSize int `json:"pageSize" doc:"How many to list." arg:"min=1,max=100,default=20"`
	maskIn
	listIn
}

type gbLocationIn struct {
	locationIn
	maskIn
	accountIn
}

type gbReviewsIn struct {
	placeIn
	PageSize int    `json:"pageSize" doc:"How many to list." arg:"min=1,max=50,default=20"`
	OrderBy  string `json:"orderBy" doc:"One of: updateTime desc (the default), rating, rating desc."`
	listIn
}

type gbReplyIn struct {
	placeIn
	Review  id     `json:"reviewId" doc:"A reviewId from google_business_list_reviews." arg:"required"`
	Comment string `json:"comment" doc:"The reply's text." arg:"required"`
	accountIn
}

type gbPostIn struct {
	placeIn
	Summary  string `json:"summary" doc:"The post's text, up to 1,500 characters. A phone number in it can get it rejected." arg:"required"`
	Image    link   `json:"imageUrl,omitempty" doc:"The public address of a JPEG or PNG."`
	Button   string `json:"ctaType,omitempty" doc:"A button under the post. All but CALL need ctaUrl." arg:"enum=BOOK|ORDER|SHOP|LEARN_MORE|SIGN_UP|CALL"`
	Leads    link   `json:"ctaUrl,omitempty" doc:"Where the button leads."`
	Language string `json:"languageCode,omitempty" doc:"The text's language, such as pt-BR. Default: a connected location's, or else en."`
	accountIn
}

func (in gbPostIn) check() error {
	if leads := in.Button != "" && in.Button != "CALL"; leads != (in.Leads != "") {
		return invalid("ctaUrl goes with every ctaType but CALL, which dials the location's number. Give both, CALL alone, or neither.")
	}
	return nil
}

func locationURL(location string) string {
	return googlebusiness.InformationBase + "/locations" + id(location).path()
}

func (p *portal) businessTools() []*tool.Tool {
	set := &toolSet{portal: p, network: googlebusiness.Network, client: google.API, variables: googleVariables}
	return []*tool.Tool{
		declare(set, reads, "list_accounts", "List Business Profile accounts",
			"List the Google Business Profile accounts that hold your locations.",
			func(c *toolCall, in listIn) (tool.Text, error) {
				if c.connected() {
					return c.listAccount(googlebusiness.LocationOf(c.session.Account).AccountID)
				}
				return c.list(googleListing("accounts"), in.Cursor, googlebusiness.AccountsBase+"/accounts", platforms.Values())
			}),
		declare(set, reads, "list_locations", "List business locations",
			"List a Google Business Profile account's locations. A connected account lists its own.",
			func(c *toolCall, in gbLocationsIn) (tool.Text, error) {
				if c.connected() {
					return c.listOwn("locations", locationURL(c.target), platforms.Values("readMask", in.Mask))
				}
				query := platforms.Values("readMask", in.Mask, "pageSize", strconv.Itoa(in.PageSize))
				return c.list(googleListing("locations"), in.Cursor,
					googlebusiness.InformationBase+"/accounts"+id(in.Owner).path("locations"), query)
			}),
		declare(set, reads, "get_location", "Read a business location", "Read a location's address, hours and other details.",
			func(c *toolCall, in gbLocationIn) (tool.Text, error) {
				return c.show(locationURL(c.target), platforms.Values("readMask", in.Mask))
			}),
		declare(set, reads, "list_reviews", "List Google reviews", "List a location's reviews, with its average rating.",
			func(c *toolCall, in gbReviewsIn) (tool.Text, error) {
				return c.list(googleListing("reviews"), in.Cursor, in.url()+"/reviews",
					platforms.Values("pageSize", strconv.Itoa(in.PageSize), "orderBy", in.OrderBy))
			}),
		declare(set, replaces, "reply_to_review", "Reply to a Google review",
			"Reply in public to a review of a verified location. This replaces any earlier reply.",
			func(c *toolCall, in gbReplyIn) (tool.Text, error) {
				body := platforms.JSON(struct {
					Comment string `json:"comment"`
				}{in.Comment})
				return c.replace(platforms.Request{Method: http.MethodPut, Path: in.url() + "/reviews" + in.Review.path("reply"), Body: body})
			}),
		declare(set, adds, "create_post", "Post to a Business Profile",
			"Publish an update on a location's Google Business Profile now."+postsOnce, postToBusiness),
	}
}

func postToBusiness(c *toolCall, in gbPostIn) (tool.Text, error) {
	location := googlebusiness.Location{AccountID: string(in.Owner), LocationID: string(in.Location)}
	if !c.connected() {
		c.session.Account.Facts = platforms.MustJSON(location)
	}
	return c.publish(post{
		text:     in.Summary,
		options:  optionsOf("button", strings.ToLower(in.Button), "button_url", string(in.Leads), "language", in.Language),
		External: posts.External{Media: linked(in.Image, platforms.JPEG)},
		arguments: map[phrase.Field]string{
			field.Text(0): "summary", field.Option("button"): "ctaType",
			field.Option("button_url"): "ctaUrl", field.Option("language"): "languageCode",
		},
		result: func(reply string, receipt platforms.Receipt) any {
			return replyOr(reply, struct {
				Name  string `json:"name"`
				State string `json:"state,omitempty"`
				URL   string `json:"searchUrl,omitempty"`
			}{"accounts/" + location.AccountID + "/locations/" + location.LocationID + "/localPosts/" + receipt.ID, receipt.Ref, receipt.URL})
		},
	})
}
