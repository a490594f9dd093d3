package redact

import (
	"slices"
	"strings"
)

var (
	secretEndings = strings.Fields(`token secret secrets password passwords passwd passphrase credential credentials authorization auth cookie cookies
		jwt bearer apikey apikeys accesskey secretkey privatekey signingkey encryptionkey subscriptionkey masterkey licensekey codeverifier`)
	// These tie messages together, and some of them only sound like secrets.
	handleEndings = strings.Fields(`progresstoken pagetoken nexttoken continuationtoken resumptiontoken resumetoken cursor requeststate`)
	querySecrets  = strings.Fields(`key sig signature code pass pwd xamzsignature xgoogsignature`)
	// Under these, a key such as "password" introduces a description of one.
	descriptions = strings.Fields(`schema properties definitions defs capabilities security securityschemes securityrequirements`)
	// These say what kind of credential stands beside them.
	kinds = strings.Fields(`type kind scheme schemes tokentype method`)
	prose = strings.Fields(`text message delta content data description output result error`)
)

// fold makes api_key, API-Key and apiKey one name.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(name))
}

func endsInAny(text string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(text, ending) })
}

func isHandle(name string) bool {
	return name == "id" || endsInAny(name, "Id", "Ids", "ID", "_id", "-id") || endsInAny(fold(name), handleEndings...)
}

func isSecret(name string) bool {
	isKeyHeader := strings.HasPrefix(strings.ToLower(name), "x-") && strings.HasSuffix(strings.ToLower(name), "-key")
	return (isKeyHeader || endsInAny(fold(name), secretEndings...) || endsInAny(name, "_KEY", "_PASS", "_PAT", "_PWD")) && !isHandle(name)
}
