package advice

import "postern/internal/lib/phrase"

// Steps for a file that could not be stored or found.
var (
	AttachAgain = phrase.Step{
		Agent:    "Use the storage_path that attach_media_from_url or request_upload_url returned; a file that no post uses is kept for a day.",
		Terminal: "Attach it again; a file that no post uses is kept for a day.",
		Page:     "Add it again; a file that no post uses is kept for a day.",
	}
	FinishUpload       = phrase.Step{Agent: "PUT the file to its upload_url first."}
	RequestUploadURL   = phrase.Step{Agent: "Call request_upload_url for another."}
	AttachWithoutServe = phrase.Step{Agent: "Start it, or use attach_media_from_url. For local files, the user can add " +
		"--media-dir FOLDER after stdio in this client's configuration, which gives you attach_media_from_file."}
	ReadFileWithoutServe = phrase.Step{Agent: "Start it, or read the file from the data folder."}
)

// DeclareTruly follows an upload that is not what one of request_upload_url's arguments said.
func DeclareTruly(argument phrase.Field) phrase.Step {
	return phrase.Step{Agent: "Request another upload URL with its true " + argument.Argument + "."}
}
