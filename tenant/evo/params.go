// Package evo is the preset for gyms that run on EVO. See docs/evo.md.
package evo

import (
	"cmp"
	"math"

	"postern/tenant"
	"postern/tenant/internal/shape"
)

// Name is what routes, commands and storage call this preset.
const Name = "evo"

// Include says which tools a gym gets.
type Include string

// The choices of tools.
const (
	// All is the member's own records and the price lists.
	All Include = "all"
	// Business is the price lists alone, so no phone number is sent.
	Business Include = "business"
)

// Params is what differs between gyms. Store it instead of the manifest, and a
// gym follows each release's preset. Its JSON, which Parse reads back, holds the
// credential in clear: encrypt it and never show it.
type Params struct {
	DNS       string  `json:"dns"`
	SecretKey string  `json:"secretKey"`
	IDBranch  *int    `json:"idBranch,omitempty"`
	Label     string  `json:"label"`
	Include   Include `json:"include"`
	// PhoneTransform stays empty unless chosen, so that the gym gets each release's default.
	PhoneTransform tenant.Transform `json:"phoneTransform,omitempty"`
}

// Parse reads the body that activates a gym, or stored Params. The body's token
// is the caller's to read. Errors and warnings are as from tenant.Parse.
func Parse(body []byte) (p Params, warnings []string, err error) {
	var report shape.Report
	o, err := report.Read("body", body, "dns", "secretKey", "idBranch", "label", "include", "phoneTransform", "token")
	if err != nil {
		return Params{}, nil, err
	}
	p = Params{
		DNS:            shape.Trim(o.Get("dns").Filled()),
		SecretKey:      shape.Trim(o.Get("secretKey").Filled()),
		Label:          cmp.Or(o.Get("label").Trimmed(), "EVO"),
		Include:        cmp.Or(shape.OneOf(o.Optional("include"), All, Business), All),
		PhoneTransform: shape.OneOf(o.Optional("phoneTransform"), tenant.Transforms()...),
	}
	if v := o.Get("idBranch"); v.Present() {
		p.IDBranch = new(v.Integer(math.MinInt32, math.MaxInt32))
	}
	if shape.Length(p.Label) > 80 {
		o.Get("label").Problem("must be at most 80 characters.")
	}
	if err := report.Err(); err != nil {
		return Params{}, report.Warnings, err
	}
	return p, report.Warnings, nil
}
