package field

// The fields that describe a file to be stored.
var (
	MediaURL  = named("url", "", "the file's address")
	MediaPath = named("path", "", "the file")
	MediaType = named("content_type", "", "the file's type")
	MediaSize = named("size_bytes", "", "the file's size")
)
