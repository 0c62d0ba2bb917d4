package cli

import (
	"context"
	"errors"
	"fmt"

	"tenon/shared/base/files"
	"tenon/shared/base/mask"
	"tenon/shared/base/option"
	"tenon/shared/base/runenv"
	"tenon/shared/base/value"
	"tenon/shared/engine"
	"tenon/shared/front/ansible"
	"tenon/shared/front/salt"
	"tenon/shared/front/supply"
)

// listFiles runs on Ansible's controller, and says which of its files a task still lacks. The target is not
// asked, because it could then request any file on the controller.
func (p *program) listFiles(ctx context.Context, name string) int {
	m, err := p.module(name)
	if err != nil {
		return p.fail(err)
	}
	flat, err := p.readArguments(ctx, "-")
	if err != nil {
		return p.fail(err)
	}
	request := ansible.Read(flat)
	controller := supply.NewController(request.Supplied)
	env := runenv.New(&files.Reader{Server: salt.NoFileServer{}, Disk: controller}, nil)
	env.OnlyReadsFiles = true
	// The run on the target meets any other error again, and reports it.
	engine.Execute(ctx, env, engine.Job{Task: m.New(), Args: request.Args}, true)
	return p.answer(value.MapOf("lacks", controller.Lacks()), false)
}

// readerFor returns the reader of the disk that the option files_from names.
func readerFor(request ansible.Request) (*files.Reader, error) {
	var origin supply.Origin
	if err := (option.Set{origin.Option()}).Bind(value.MapOf(origin.Option().Name, request.FilesFrom), new(mask.Secrets)); err != nil {
		return nil, err
	}
	reader := &files.Reader{SearchPath: request.SearchPath, Server: salt.NoFileServer{}}
	if origin == supply.FromController {
		if request.Supplied == nil {
			return nil, errors.New("files_from: controller works only in an Ansible task that calls the module as tenon.cloud.NAME; " +
				"call it that way, or remove files_from")
		}
		reader.Disk = supply.NewController(request.Supplied)
	}
	return reader, nil
}

// explainNotSent adds to the message why the controller did not send a file. The only cause is a URL that the
// controller could not read, so that it never learned of the files that the URL's content names.
func explainNotSent(out *engine.Outcome) {
	if errors.Is(out.Err, files.ErrNotFetched) {
		out.Message = fmt.Sprintf("%s; with files_from: controller, the controller must be able to read the task's URLs too", out.Message)
	}
}
