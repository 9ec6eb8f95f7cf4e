package web

import (
	"slices"

	"postern/internal/app"
	"postern/internal/service/settings"
	"postern/platforms"
)

func (s *site) routeSettings() {
	s.page(inWorkspace+"/settings", people, s.showSettings)
	s.form(inWorkspace+"/settings", people, s.saveSettings, s.showSettings)
	s.form(inWorkspace+"/pause", people, s.pause, s.showHome)
	s.form(inWorkspace+"/timezone", people, s.setZone, s.showHome)
	s.page("/server", operators, s.showServer)
	s.form("/server", operators, s.saveServer, s.showServer)
	s.form("/server/pause", operators, s.pauseAll, s.showServer)
}

// settingField is a setting as the "setting" template shows it.
type settingField struct {
	settings.Shown
	Label string
	// Typed is what the field holds, and Was what it held when the page was opened.
	Typed, Was     string
	Secret, Locked bool
	Switch         bool
	network        *platforms.Network
}

var settingLabels = map[string]string{
	"timezone": "Time zone", "public_url": "Public URL", "max_image_size": "Largest image", "max_video_size": "Largest video",
}

// settingFields lists the workspace's settings, or the folder's.
func (v *visit) settingFields(perWorkspace bool) ([]settingField, error) {
	inForce, err := app.ListSettings.Do(v.r.Context(), v.call, app.None{})
	if err != nil {
		return nil, err
	}
	var fields []settingField
	declared := settings.Declared(v.site.Networks)
	for i, shown := range inForce {
		if shown.PerWorkspace != perWorkspace {
			continue
		}
		field := settingField{
			Shown: shown, Label: words(shown.Name), Secret: declared[i].Secret, Locked: shown.Overridden(),
			Switch: declared[i].Default == "on" || declared[i].Default == "off",
		}
		if label, has := settingLabels[shown.Name]; has {
			field.Label = label
		}
		if !field.Secret {
			field.Typed, field.Was = v.Field(shown.Name, shown.Value), v.Field("was."+shown.Name, shown.Value)
		}
		declares := func(n *platforms.Network) bool { return slices.Contains(n.Settings, declared[i].Setting) }
		if at := slices.IndexFunc(v.site.Networks, declares); at >= 0 {
			field.network, field.Label = v.site.Networks[at], shown.Name
		}
		fields = append(fields, field)
	}
	return fields, nil
}

// saveSettings stores only what the person changed, since someone else may have changed the rest meanwhile.
func (v *visit) saveSettings(change *app.Operation[[]settings.Change, app.None], next string) error {
	fields, err := v.settingFields(!change.Folder)
	if err != nil {
		return err
	}
	var changes []settings.Change
	for _, field := range fields {
		if v.Field(field.Name, field.Was) != field.Was || v.Chose("clear", field.Name) {
			changes = append(changes, settings.Change{Name: field.Name, Value: v.Field(field.Name)})
		}
	}
	if _, err := change.Do(v.r.Context(), v.call, changes); err != nil {
		return err
	}
	return v.done(next, "Saved.")
}

func (s *site) showSettings(v *visit) error {
	fields, err := v.settingFields(true)
	if err != nil {
		return err
	}
	return v.render("settings", fields)
}

func (s *site) saveSettings(v *visit) error {
	return v.saveSettings(app.ChangeSettings, v.Base()+"/settings")
}

type serverPage struct {
	Own      []settingField
	Networks []networkSettings
	Paused   bool
}

type networkSettings struct {
	*platforms.Network
	Fields []settingField
}

func (s *site) showServer(v *visit) error {
	fields, err := v.settingFields(false)
	if err != nil {
		return err
	}
	of := func(network *platforms.Network) []settingField {
		return slices.DeleteFunc(slices.Clone(fields), func(f settingField) bool { return f.network != network })
	}
	page := serverPage{Own: of(nil), Paused: s.Settings.Latest().Paused}
	for _, network := range s.Networks {
		if own := of(network); len(own) > 0 {
			page.Networks = append(page.Networks, networkSettings{network, own})
		}
	}
	return v.render("server", page)
}

func (s *site) saveServer(v *visit) error {
	return v.saveSettings(app.ChangeFolderSettings, v.Field("next", "/server"))
}

func (s *site) pause(v *visit) error {
	return v.setPaused(app.PauseWorkspace, app.ResumeWorkspace, v.Base())
}

func (s *site) pauseAll(v *visit) error {
	return v.setPaused(app.PauseAll, app.ResumeAll, v.Field("next", "/server"))
}

func (v *visit) setPaused(pause, resume *app.Operation[app.None, app.Pauses], next string) error {
	asked := pause
	if v.Field("paused") == "off" {
		asked = resume
	}
	if _, err := asked.Do(v.r.Context(), v.call, app.None{}); err != nil {
		return err
	}
	return v.done(next, "")
}

func (s *site) setZone(v *visit) error {
	zone := settings.Change{Name: "timezone", Value: v.Field("timezone")}
	if _, err := app.ChangeSettings.Do(v.r.Context(), v.call, []settings.Change{zone}); err != nil {
		return err
	}
	return v.done(v.Base(), "")
}

// WhyPaused is for Home's banner.
func (v *visit) WhyPaused() string { return v.Settings.WhyPaused().For(v.call.Audience) }
