package sahara

import "testing"

func TestWhichSettingsAreSecret(t *testing.T) {
	for name, want := range map[string]bool{
		"fs.s3a.access.key": true, "fs.s3a.secret.key": true, "auth.token": true, "db.passwd": true, "DB_PASS": true,
		"fs.azure.account.key.store.blob": true, "ssl.keystore.password": true, "apiKey": true, "hadoop.security.credential": true,
		"dfs.replication": false, "dfs.namenode.keytab.file": false, "mapreduce.monkey": false, "dfs.block.access.time": false,
	} {
		if secretSetting().MatchString(name) != want {
			t.Errorf("%s: want %t", name, want)
		}
	}
}
