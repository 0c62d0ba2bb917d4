package salt

import (
	"encoding/base64"
	"errors"
	"sync"

	"tenon/shared/base/files"
	"tenon/shared/base/value"
	"tenon/shared/front/supply"
)

var (
	errNotFromSalt = errors.New("salt:// URLs work only in Salt; give a path or an http(s) URL")
	errNoSuchFile  = errors.New("no such file on Salt's file server")
)

// NoFileServer is the file server of the other fronts. It refuses every salt:// URL, and says why.
type NoFileServer struct{ scheme }

// Read fails.
func (NoFileServer) Read(files.Location) ([]byte, error) { return nil, errNotFromSalt }

// List fails.
func (NoFileServer) List(files.Location) ([]string, error) { return nil, errNotFromSalt }

type scheme struct{}

func (scheme) Scheme() string { return "salt" }
func (scheme) Name() string   { return "Salt" }

// fileServer serves the files and folders that the extension has sent, and has the extension render them.
type fileServer struct {
	scheme
	*supply.Store
	// unrendered holds, by location, the base64 of each source that the extension has yet to render.
	unrendered sync.Map
}

func newFileServer(request *value.Map) *fileServer {
	return &fileServer{Store: supply.NewStore(request, errNoSuchFile)}
}

func (s *fileServer) render(file files.Location, source []byte) ([]byte, error) {
	rendered, err := s.Bytes("rendered", file.String())
	if errors.Is(err, files.ErrNotFetched) {
		s.unrendered.Store(file.String(), base64.StdEncoding.EncodeToString(source))
	}
	return rendered, err
}

// request is the answer that asks the extension for what it has not sent.
func (s *fileServer) request() *value.Map {
	answer, sources := value.MapOf("lacks", s.Lacks()), value.MapOf()
	for file, source := range s.unrendered.Range {
		sources.Set(file.(string), source)
	}
	answer.SetIf(sources.Len() > 0, "sources", sources)
	return answer
}
