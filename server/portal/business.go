package portal

import (
	"cmp"
	"net/http"
	"path"
	"strconv"

	"github.com/tidwall/gjson"

	"postern/internal/service/posts"
	"postern/platforms"
	"postern/platforms/google"
	"postern/platforms/networks/googlebusiness"
	"postern/server/tool"
)

type ownerIn struct {
	Owner accountID `json:"accountId" doc:"An id or name from google_business_list_accounts." arg:"required"`
}

func (in ownerIn) confine(u *use) error {
	return u.ownAccount(in.Owner, googlebusiness.LocationOf(u.session.Account).AccountID)
}

func (u *use) ownAccount(given accountID, own string) error {
	if string(given) != own {
		return u.notOwn("accountId", string(given), own)
	}
	return nil
}

// named is how Google's reports and lists name a thing.
type named struct {
	Name string `json:"name"`
}

// listAccount answers for a connected account, whose token may reach more than the Google account that it is under.
func (u *use) listAccount(own string) (tool.Text, error) {
	return u.answer(struct {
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
	n := &product{portal: p, network: googlebusiness.Network, client: google.API, variables: googleVariables}
	return []*tool.Tool{
		declare(n, reads, "list_accounts", "List Business Profile accounts", "List the Google Business Profile accounts that hold your locations.",
			func(u *use, in listIn) (tool.Text, error) {
				if u.connected() {
					return u.listAccount(googlebusiness.LocationOf(u.session.Account).AccountID)
				}
				return u.list(googleListing("accounts"), in.Cursor, googlebusiness.AccountsBase+"/accounts", platforms.Values())
			}),
		declare(n, reads, "list_locations", "List business locations", "List a Google Business Profile account's locations. A connected account lists its own.",
			func(u *use, in gbLocationsIn) (tool.Text, error) {
				if u.connected() {
					return u.listOwn("locations", locationURL(u.target), platforms.Values("readMask", in.Mask))
				}
				query := platforms.Values("readMask", in.Mask, "pageSize", strconv.Itoa(in.PageSize))
				return u.list(googleListing("locations"), in.Cursor, googlebusiness.InformationBase+"/accounts"+id(in.Owner).path("locations"), query)
			}),
		declare(n, reads, "get_location", "Read a business location", "Read a location's address, hours and other details.",
			func(u *use, in gbLocationIn) (tool.Text, error) {
				return u.show(locationURL(u.target), platforms.Values("readMask", in.Mask))
			}),
		declare(n, reads, "list_reviews", "List Google reviews", "List a location's reviews, with its average rating.",
			func(u *use, in gbReviewsIn) (tool.Text, error) {
				return u.list(googleListing("reviews"), in.Cursor, in.url()+"/reviews", platforms.Values("pageSize", strconv.Itoa(in.PageSize), "orderBy", in.OrderBy))
			}),
		declare(n, replaces, "reply_to_review", "Reply to a Google review", "Reply in public to a review of a verified location. This replaces any earlier reply.",
			func(u *use, in gbReplyIn) (tool.Text, error) {
				return u.write(platforms.Request{Method: http.MethodPut, Path: in.url() + "/reviews" + in.Review.path("reply"), Body: platforms.JSON(struct {
					Comment string `json:"comment"`
				}{in.Comment})})
			}),
		declare(n, adds, "create_post", "Post to a Business Profile", "Publish an update on a location's Google Business Profile now."+repeatsAreSafe, postToBusiness),
	}
}

type localPost struct {
	Language string  `json:"languageCode"`
	Summary  string  `json:"summary"`
	Topic    string  `json:"topicType"`
	Media    []photo `json:"media,omitempty"`
	Button   struct {
		Action string `json:"actionType"`
		Leads  link   `json:"url,omitempty"`
	} `json:"callToAction,omitzero"`
}

type photo struct {
	Format string `json:"mediaFormat"`
	Source link   `json:"sourceUrl"`
}

func postToBusiness(u *use, in gbPostIn) (tool.Text, error) {
	if err := u.checkText(u.session.Account, "summary", in.Summary); err != nil {
		return "", err
	}
	post := localPost{Language: cmp.Or(in.Language, googlebusiness.LocationOf(u.session.Account).Language, "en"), Summary: in.Summary, Topic: "STANDARD"}
	post.Button.Action, post.Button.Leads = in.Button, in.Leads
	draft := u.draft(posts.Text, in.Summary)
	if in.Image != "" {
		post.Media, draft.Kind, draft.Marks = []photo{{"PHOTO", in.Image}}, posts.Image, []string{string(in.Image)}
	}
	return u.publish(draft, func() (gjson.Result, platforms.Receipt, error) {
		reply, receipt, err := u.byRequest(platforms.Request{Path: in.url() + "/localPosts", Body: platforms.JSON(post)}, "name")()
		receipt.ID, receipt.URL = path.Base(receipt.ID), reply.Get("searchUrl").Str
		switch reply.Get("state").Str {
		case "REJECTED":
			err = platforms.Errorf(platforms.Rejected, "Google rejected the post under its content policy. Reword it; a phone number in the text is a common cause.")
		case "PROCESSING":
			receipt.Warning = "Google was still reviewing the post, and may yet reject it."
		}
		return reply, receipt, err
	})
}
