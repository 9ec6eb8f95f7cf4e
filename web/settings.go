package web

import (
	"slices"

	"postern/db"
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

var settingLabels = map[string]string{"timezone": "Time zone", "public_url": "Public URL", "max_image_size": "Largest image", "max_video_size": "Largest video"}

// settingFields lists the workspace's settings, or the folder's.
func (v *visit) settingFields(perWorkspace bool) ([]settingField, error) {
	snapshot, err := v.site.Settings.Load(v.site.Store.Reader)
	if err != nil {
		return nil, err
	}
	var fields []settingField
	declared := settings.Declared(v.site.Networks)
	for i, shown := range snapshot.List(v.Workspace.ID) {
		if shown.PerWorkspace != perWorkspace {
			continue
		}
		field := settingField{
			Shown: shown, Label: words(shown.Name), Secret: declared[i].Secret, Switch: declared[i].Default == "on" || declared[i].Default == "off",
			Locked: shown.Source == settings.FromEnvironment || shown.Source == settings.FromServe,
		}
		if label, has := settingLabels[shown.Name]; has {
			field.Label = label
		}
		if !field.Secret {
			field.Typed, field.Was = v.Field(shown.Name, shown.Value), v.Field("was."+shown.Name, shown.Value)
		}
		if at := slices.IndexFunc(v.site.Networks, func(n *platforms.Network) bool { return slices.Contains(n.Settings, declared[i].Setting) }); at >= 0 {
			field.network, field.Label = v.site.Networks[at], shown.Name
		}
		fields = append(fields, field)
	}
	return fields, nil
}

// changedSettings returns the names that the person changed, and the write that stores them.
// The others are left alone, since someone else may have changed them meanwhile.
func (v *visit) changedSettings(perWorkspace bool) (names []string, store func(*db.Tx) error, err error) {
	fields, err := v.settingFields(perWorkspace)
	for _, field := range fields {
		if v.Field(field.Name, field.Was) != field.Was || v.Chose("clear", field.Name) {
			names = append(names, field.Name)
		}
	}
	return names, func(tx *db.Tx) error {
		for _, name := range names {
			if err := v.site.Settings.Set(tx, v.Workspace.ID, name, v.Field(name)); err != nil {
				return err
			}
		}
		return nil
	}, err
}

func (s *site) showSettings(v *visit) error {
	fields, err := v.settingFields(true)
	if err != nil {
		return err
	}
	return v.render("settings", fields)
}

func (s *site) saveSettings(v *visit) error {
	names, store, err := v.changedSettings(true)
	if err == nil {
		err = v.change("change_settings", names, store)
	}
	if err != nil {
		return err
	}
	return v.done(v.Base()+"/settings", "Saved.")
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
	names, store, err := v.changedSettings(false)
	if err == nil {
		err = v.outside().change("change_settings", names, store)
	}
	if err != nil {
		return err
	}
	return v.done(v.Field("next", "/server"), "Saved.")
}

func (s *site) pauseAll(v *visit) error {
	name, paused := pauseAsked(v)
	if err := v.outside().change(name, nil, func(tx *db.Tx) error { return s.Settings.SetPaused(tx, db.FolderScope, paused) }); err != nil {
		return err
	}
	return v.done(v.Field("next", "/server"), "")
}

func (s *site) pause(v *visit) error {
	name, paused := pauseAsked(v)
	if err := v.change(name, nil, func(tx *db.Tx) error { return s.Settings.SetPaused(tx, v.Workspace.ID, paused) }); err != nil {
		return err
	}
	return v.done(v.Base(), "")
}

func pauseAsked(v *visit) (name string, paused bool) {
	if v.Field("paused") == "off" {
		return "resume", false
	}
	return "pause", true
}

func (s *site) setZone(v *visit) error {
	zone := v.Field("timezone")
	err := v.change("change_settings", []string{"timezone"}, func(tx *db.Tx) error { return s.Settings.Set(tx, v.Workspace.ID, "timezone", zone) })
	if err != nil {
		return err
	}
	return v.done(v.Base(), "")
}
