package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/internal/cli/backup"
	"postern/internal/cli/doctor"
)

func (p Process) folderCommands() []*cli.Command {
	return []*cli.Command{
		p.command(command{name: "doctor", about: "check the installation, and say how to mend what is wrong",
			example: "postern doctor", bare: true, run: examine}),
		p.health(),
		p.backup(),
		p.command(command{
			name: "restore", args: "FILE", about: "bring back a backup or a snapshot, or the newest in a folder or a bucket, paused",
			example: "postern restore postern.zip\npostern restore postern.zip --force\npostern restore s3://BUCKET/PREFIX --identity key.txt",
			bare:    true, run: restore,
			flags: []cli.Flag{
				&cli.BoolFlag{Name: "force", Usage: "move the folder's present data aside", DisableDefaultText: true},
				&cli.StringFlag{Name: "identity", Usage: "decrypt with the secret key in this `file`, from age-keygen"},
			},
		}),
		p.command(command{
			name: "completion", args: "SHELL", about: "print the script that completes commands in bash, zsh or fish", bare: true,
			example: "postern completion bash > ~/.local/share/bash-completion/completions/postern\n" +
				"postern completion fish > ~/.config/fish/completions/postern.fish",
			run: printCompletion,
		}),
	}
}

func examine(i *invocation) error {
	findings := doctor.Examine(i.ctx(), i.Config)
	var lines []string
	for _, finding := range findings {
		lines = append(lines, fmt.Sprintf("%-8s %s: %s", finding.Level, finding.Check, finding.Message))
		if finding.Fix != "" {
			lines = append(lines, fmt.Sprintf("%-8s %s", "", finding.Fix))
		}
	}
	faulty := slices.ContainsFunc(findings, func(f doctor.Finding) bool { return f.Level == doctor.Fault })
	return cmp.Or(i.result(findings, "%s", strings.Join(lines, "\n")), failedIf(faulty))
}

// incomplete is the error for a file that was written without some of its media, or nil if none was missing.
func incomplete(i *invocation, file string, missing []string) error {
	if len(missing) == 0 {
		return nil
	}
	const most = 20
	i.note("%s is written, but incomplete. Media files that are gone, damaged or unreadable in the data folder: %d.", file, len(missing))
	for _, path := range missing[:min(len(missing), most)] {
		i.note("  %s", path)
	}
	if len(missing) > most {
		i.note("  and %d more", len(missing)-most)
	}
	i.note("Copy them from the media folder of an earlier backup, or attach them to their posts again.")
	return errSaid
}

func restore(i *invocation) error {
	request := backup.Request{From: i.Args().First(), IdentityFile: i.String("identity"), Force: i.Bool("force")}
	review, err := backup.Restore(i.ctx(), i.Config, request)
	if err != nil {
		return err
	}
	if i.Bool("json") {
		return i.printJSON(review)
	}
	const minute = "2006-01-02 15:04 MST"
	i.say("The backup of %s is restored into %s. Publishing is paused.", review.Made.UTC().Format(minute), i.Config.Dir)
	if review.From != request.From {
		i.say("It was %s.", review.From)
	}
	if review.Aside != "" {
		i.say("The data that was there is in %s. Delete it once you no longer need it.", review.Aside)
	}
	if len(review.Ended) > 0 {
		i.say("Ended after the backup, and now again: %s. %s", strings.Join(review.Ended, ", "), review.Summary())
	}
	for _, sentence := range review.Sentences() {
		i.say("%s", sentence)
	}
	if review.MissingFiles > 0 {
		i.say("Media files are missing: %d. A post that needs one fails, unless it is found to have gone out.", review.MissingFiles)
	}
	i.say("")
	err = table(i, review.Posts, "No posts are queued.", "QUEUED POST,WORKSPACE,NETWORK,TIME,TEXT", func(post backup.Post) []string {
		return []string{post.ID, post.Workspace, post.Network, post.ScheduledAt.UTC().Format(minute), post.Text}
	})
	if !review.ReplacedRead && len(review.Posts) > 0 {
		i.say("Cancel any that was sent ahead of its time after the backup. " +
			"It is looked for first, but not found if it was rewritten or deleted, or if its network has no look-up.")
	}
	i.say("")
	const keyHeader = "LIVE KEY,WORKSPACE,NAME,STARTS,ACCESS"
	err = errors.Join(err, table(i, review.Keys, "No keys are live.", keyHeader, func(key backup.Key) []string {
		return []string{key.ID, key.Workspace, key.Name, cmp.Or(key.Prefix, "(OAuth)"), key.Access}
	}))
	resume := "postern resume"
	if i.IsSet("data") {
		resume += " with the same --data"
	}
	undone := "cancelled, revoked, removed or changed"
	if review.ReplacedRead {
		undone = "changed, deleted, or cancelled by an agent"
	}
	i.say("\nWhatever was %s after the backup is back as it was. Do again what should stand, stop any other copy of this Postern, and run: %s",
		undone, resume)
	return err
}
