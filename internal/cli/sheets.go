package cli

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/urfave/cli/v2"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/accounts"
	"postern/internal/service/importexport"
	"postern/internal/service/posts"
)

func (p Process) importCommand() *cli.Command {
	return p.command(command{
		name: "import", args: "FILE", about: "schedule the posts of a CSV file, or none if a row has a problem",
		example: "postern posts import march.csv --to bluesky --timezone Europe/Berlin --dry-run\npostern posts import - < march.csv",
		flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "to", Usage: "the `account` for rows that name none; may be repeated. No row goes to any other"},
			&cli.StringFlag{Name: "timezone", Usage: "the `zone` of the file's times", DefaultText: "the workspace's"},
			&cli.StringFlag{Name: "date-order", Usage: "the `order` of a date such as 03/04/2027: dmy or mdy", DefaultText: "as the file shows"},
			&cli.StringSliceFlag{Name: "ignore", Usage: "leave out the `column` of this name; may be repeated"},
			&cli.BoolFlag{Name: "skip-invalid", Usage: "import the good rows even if others have problems", DisableDefaultText: true},
			&cli.BoolFlag{Name: "dry-run", Usage: "show what would be imported, and store nothing", DisableDefaultText: true},
		},
		run: importPosts,
	})
}

func (p Process) exportCommand() *cli.Command {
	return p.command(command{
		name: "export", args: "[FILE]", about: "write posts as CSV; with FILE, their media goes into a folder beside it",
		example: "postern posts export march.csv --from 2027-03-01 --to 2027-03-31\npostern posts export --status draft,scheduled > queue.csv",
		flags:   postFilters(), run: exportPosts,
	})
}

func importPosts(i *invocation) error {
	request := importexport.Request{
		File: i.In, Name: i.Args().First(), To: i.StringSlice("to"), Timezone: i.String("timezone"), DateOrder: i.String("date-order"),
		Ignore: i.StringSlice("ignore"), SkipInvalid: i.Bool("skip-invalid"), Progress: i.stageBars(),
	}
	if request.Name != "-" {
		name, err := filepath.Abs(request.Name)
		if err != nil {
			return err
		}
		file, err := os.Open(name)
		if err != nil {
			return fault.New(fault.Invalid, "%s: %v", request.Name, errors.Unwrap(err))
		}
		defer file.Close()
		request.File, request.Dir, request.Name = file, filepath.Dir(name), filepath.Base(name)
	}
	operation := app.ImportPosts
	if i.Bool("dry-run") {
		operation = app.PreviewImport
	}
	report, err := do(i, operation, request)
	if report == nil {
		return err
	}
	if i.Bool("json") {
		err = i.printJSON(report)
	} else {
		err = i.tellOfImport(report, request)
	}
	if err == nil && len(report.Problems) > 0 && !request.SkipInvalid {
		return errSaid
	}
	return err
}

func (i *invocation) tellOfImport(report *importexport.Report, request importexport.Request) error {
	if i.Bool("dry-run") {
		names := map[string]string{}
		all, err := i.app.Store.Accounts(i.operator.Scope())
		for _, account := range all {
			names[account.ID] = accounts.Describe(account)
		}
		err = errors.Join(err, table(i, report.Posts, "", "ROW,OUTCOME,TIME,ACCOUNT,FILES,TEXT", func(post importexport.Post) []string {
			return []string{strconv.Itoa(post.Row), post.Outcome, i.clock(post.ScheduledAt), names[post.AccountID], strconv.Itoa(post.Files), post.Description}
		}))
		if err != nil {
			return err
		}
	}
	for _, remark := range slices.Concat(report.Notes, report.Problems) {
		i.note("%s", remark)
	}
	i.say("%s", report.Summary())
	switch {
	case len(report.Problems) > 0 && !request.SkipInvalid:
		i.note("Mend the rows and import the file again, or give --skip-invalid to import the others.")
	case report.BatchID != "":
		i.say("To see them: %s", i.commandHere("posts list --batch "+report.BatchID))
		if report.New() > report.Counts[importexport.Draft] && !i.app.Serving() {
			i.note("%s", posts.NoPublisher.For(i.call.Audience))
		}
	}
	return nil
}

// stageBars shows a bar on a terminal for each stage of a long task.
func (i *invocation) stageBars() func(stage string, done, total int) {
	if !isTerminal(i.Err) {
		return nil
	}
	bars := map[string]*progressbar.ProgressBar{}
	return func(stage string, done, total int) {
		if total == 0 {
			return
		}
		if bars[stage] == nil {
			bars[stage] = progressbar.NewOptions(total, progressbar.OptionSetWriter(i.Err), progressbar.OptionSetDescription(stage),
				progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionThrottle(100*time.Millisecond))
		}
		_ = bars[stage].Set(done) // the work matters more than its bar
	}
}

func exportPosts(i *invocation) error {
	page, err := i.filteredPosts()
	if err != nil {
		return err
	}
	var text bytes.Buffer
	files, err := i.app.Sheets.Export(i.operator, page, &text)
	if err != nil {
		return err
	}
	name := i.Args().First()
	if name == "" || name == "-" {
		if len(files) > 0 {
			i.note("Only this workspace has the media that the rows name. To take it along, give a file: postern posts export FILE")
		}
		_, err = text.WriteTo(i.Out)
		return err
	}
	left, err := i.app.Sheets.Save(name, text.Bytes(), files)
	if err != nil {
		return err
	}
	if left.Swept > 0 {
		i.note("Files of posts that have ended and are no longer stored: %d.", left.Swept)
	}
	err = i.result(struct {
		File  string `json:"file"`
		Posts int    `json:"posts"`
	}{name, len(page.Posts)}, "Posts written to %s: %d.", name, len(page.Posts))
	if err != nil {
		return err
	}
	return incomplete(i, name, left.Missing)
}
