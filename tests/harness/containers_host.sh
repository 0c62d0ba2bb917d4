#!/bin/sh
# A physical host: sshd, with an LXC, an nspawn and a chroot container. It runs until its input ends.
# It is the first process of new mount, PID, UTS and cgroup namespaces, so its work ends with it.
# Usage: containers_host.sh KEYS_FOLDER ADDRESS OTHER_ADDRESS PORT SUFFIX PASSWORD
set -eu
keys=$1 address=$2 other_address=$3 port=$4 suffix=$5 password=$6
[ $$ = 1 ] || { echo "run this through containers.py" >&2; exit 1; }
PATH=/usr/sbin:/usr/bin:/sbin:/bin
umask 022
lab=/run/lab

# The keys may be in a folder that is about to be hidden.
cd "$keys"
for folder in /run /srv /tmp /var/tmp /var/log; do mount -t tmpfs tmpfs $folder; done
chmod 755 /run
umount --lazy /sys/fs/cgroup
mount -t cgroup2 cgroup2 /sys/fs/cgroup
mkdir -p $lab/upper $lab/work /run/sshd
mount -t overlay overlay -o lowerdir=/etc,upperdir=$lab/upper,workdir=$lab/work /etc
echo metal >/proc/sys/kernel/hostname

# write_etc ROOT PLACE HOMES USER...: /etc/place tells a task where it runs.
write_etc() {
    root=$1 place=$2 homes=$3
    shift 3
    mkdir -p "$root/etc/pam.d"
    (
        cd "$root/etc"
        rm -f passwd group shadow sudoers hosts nsswitch.conf pam.d/*
        printf %s "$place" >place
        echo "127.0.0.1 localhost metal $place" >hosts
        printf '%s: files\n' passwd group shadow hosts >nsswitch.conf
        printf '%s required pam_%s.so\n' auth unix account permit session permit >pam.d/other
        { echo 'auth sufficient pam_rootok.so'; cat pam.d/other; } | tee pam.d/su >pam.d/su-l
        printf '%s\n' 'Defaults !lecture, !fqdn, timestamp_timeout=0' 'root ALL=(ALL) ALL' \
            'deploy ALL=(ALL) NOPASSWD: ALL' 'careful, app ALL=(ALL) ALL' >sudoers
        id=0
        for user in root "$@"; do
            echo "$user:x:$id:$id::$homes/$user:/bin/sh" >>passwd
            echo "$user:x:$id:" >>group
            echo "$user:$hash:20000:0:99999:7:::" >>shadow
            mkdir -p "$root$homes/$user"
            chown $id:$id "$root$homes/$user"
            chmod 700 "$root$homes/$user"
            id=$((id + 2001))
        done
    )
}

make_root() {
    root=$lab/$1
    mkdir "$root"
    for folder in usr proc sys dev run srv tmp var/tmp; do mkdir -p "$root/$folder"; done
    chmod 1777 "$root/tmp" "$root/var/tmp"
    for link in bin sbin lib lib64; do ln -s usr/$link "$root/$link"; done
    write_etc "$root" "$1" /home app other "o'dd \$user"
    cp -L /etc/os-release /etc/login.defs "$root/etc"
    # A login that prints must not add to a fetched file.
    echo 'echo Welcome' >"$root/etc/profile"
}

hash=$(perl -e 'print crypt($ARGV[0], q($6$lab$))' "$password")
write_etc "" metal $lab/home sshd deploy careful guest \
    bare strict homeless noexec_tmp noexec_homeless noexec_home noexec_both
for kind in lxc nspawn chroot; do make_root $kind; done

lxcpath=$lab/lxc-$suffix
mkdir -p /etc/lxc "$lxcpath/lxc-$suffix"
echo "lxc.lxcpath = $lxcpath" >/etc/lxc/lxc.conf
cat >"$lxcpath/lxc-$suffix/config" <<END
lxc.uts.name = lxc
lxc.rootfs.path = dir:$lab/lxc
lxc.net.0.type = none
lxc.apparmor.profile = unchanged
lxc.mount.auto = proc sys
lxc.mount.entry = /usr usr none bind,ro 0 0
lxc.init.cmd = /bin/sleep infinity
END
trap 'lxc-stop --kill --name "lxc-$suffix"' EXIT
lxc-start --name "lxc-$suffix" --logfile /dev/stderr </dev/null

systemd-nspawn --quiet --register=no --keep-unit --directory $lab/nspawn --hostname nspawn \
    --machine="nspawn-$suffix" --bind-ro=/usr --console=passive --link-journal=no \
    --resolv-conf=off --timezone=off --as-pid2 /bin/sh -c ': >/started; exec sleep infinity' &
nspawn=$!

mount --bind -o ro /usr $lab/chroot/usr
mount -t proc proc $lab/chroot/proc
for device in null urandom; do
    touch $lab/chroot/dev/$device
    mount --bind /dev/$device $lab/chroot/dev/$device
done
ln -s chroot "$lab/it's a \$(folder)"

# Awkward logins. `bare` sees only the programs that docs/targets.md asks of a target.
printf '%s\n' 'strict ALL=(ALL) ALL' 'Defaults:strict requiretty' >>/etc/sudoers
rmdir $lab/home/homeless $lab/home/noexec_homeless
mkdir $lab/noexec
mount -t tmpfs -o noexec tmpfs $lab/noexec
for user in noexec_home noexec_both; do
    mount -t tmpfs -o "noexec,mode=700,uid=$(id -u $user)" tmpfs $lab/home/$user
done
mkdir -p $lab/bare/bin $lab/bare/dev $lab/bare/srv $lab/bare$lab/home
cp -a $lab/home/bare $lab/bare$lab/home
for program in sh cat chmod find id ls mkdir mktemp mv rm uname wc; do
    cp /bin/$program $lab/bare/bin
    ldd /bin/$program | grep -o '/[^ ]*' | xargs cp --parents --target-directory $lab/bare
done
touch $lab/bare/dev/null
mount --bind /dev/null $lab/bare/dev/null

cp host_key $lab/host_key
cp user_key.pub $lab/authorized_keys
cat >$lab/sshd_config <<END
ListenAddress $address:$port
ListenAddress $other_address:$port
HostKey $lab/host_key
AuthorizedKeysFile $lab/authorized_keys
AuthenticationMethods publickey
StrictModes no
Subsystem sftp internal-sftp
Match User bare
    ChrootDirectory $lab/bare
Match User noexec_tmp,noexec_homeless,noexec_both
    SetEnv TMPDIR=$lab/noexec
END
/usr/sbin/sshd -D -f $lab/sshd_config -E $lab/sshd.log &
sshd=$!

until [ -e $lab/nspawn/started ] && [ -e /run/sshd.pid ]; do
    kill -0 $nspawn && kill -0 $sshd || { cat $lab/sshd.log >&2; exit 1; }
    sleep 0.1
done
echo ready
cat >/dev/null
