package auth

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"

	"github.com/gophercloud/gophercloud/v2"
	"github.com/gophercloud/gophercloud/v2/pagination"

	"tenon/shared/base/transport"
)

// List reads every page of one of gophercloud's lists, up to transport.MaxPages. Its items are under
// key, and T has only the fields that the caller needs. With gophercloud's own types, one field in an
// unusual form, such as a rule's protocol as a number, would fail the whole list.
func List[T any](ctx context.Context, service *Service, list func(*gophercloud.ServiceClient) pagination.Pager, key string) (all []T, err error) {
	client := service.Gophercloud()
	client.HTTPClient.Transport = &pageTransport{next: client.HTTPClient.Transport}
	pager := list(client)
	if pager.Err != nil {
		return nil, pager.Err
	}
	pager = pager.WithPageCreator(func(result pagination.PageResult) pagination.Page {
		return listPage{pagination.LinkedPageBase{PageResult: result}, key}
	})
	err = pager.EachPage(ctx, func(_ context.Context, page pagination.Page) (bool, error) {
		var items []T
		err := page.(listPage).ExtractIntoSlicePtr(&items, key)
		all = append(all, items...)
		return true, err
	})
	return all, err
}

type listPage struct {
	pagination.LinkedPageBase
	key string
}

func (p listPage) IsEmpty() (bool, error) {
	var items []json.RawMessage
	err := p.ExtractIntoSlicePtr(&items, p.key)
	return len(items) == 0, err
}

// NextPageURL reads the links of Nova and Neutron, which are a list, or else those of Keystone.
func (p listPage) NextPageURL() (string, error) {
	if body, _ := p.Body.(map[string]any); body[p.key+"_links"] == nil {
		return p.LinkedPageBase.NextPageURL()
	}
	var links []gophercloud.Link
	if err := p.ExtractIntoSlicePtr(&links, p.key+"_links"); err != nil {
		return "", err
	}
	return gophercloud.ExtractNextURL(links)
}

// pageTransport requests the pages of one list. From the link to the next page it takes only the
// query, because the rest is often an address that only the cloud itself can reach.
type pageTransport struct {
	next  http.RoundTripper
	first url.URL
	pages int
}

func (p *pageTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if p.pages++; p.pages == 1 {
		p.first = *request.URL
	} else if p.pages > transport.MaxPages {
		return nil, transport.ErrTooManyPages
	}
	address := p.first
	address.RawQuery = request.URL.RawQuery
	request = request.Clone(request.Context())
	request.URL = &address
	return p.next.RoundTrip(request)
}
