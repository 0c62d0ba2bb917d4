"""A driver for Cinder that stores nothing. Cinder's own fake needs LVM and qemu-img."""

from typing import Any

from cinder.volume import driver

_GIGABYTES = 100_000


class Driver(driver.VolumeDriver):
    def _succeed(self, *_: object, **__: object) -> None:
        pass

    check_for_setup_error = _succeed
    create_volume = create_cloned_volume = create_volume_from_snapshot = _succeed
    extend_volume = delete_volume = _succeed
    create_snapshot = delete_snapshot = _succeed
    create_export = ensure_export = remove_export = terminate_connection = _succeed

    def clone_image(self, *_: object) -> tuple[None, bool]:
        """Claim success, so that Cinder does not download and convert the image."""
        return None, True

    def initialize_connection(self, volume: Any, *_: object, **__: object) -> dict[str, object]:
        return {"driver_volume_type": "fake", "data": {"volume_id": volume.id}}

    def get_volume_stats(self, refresh: bool = False) -> dict[str, object]:
        return {
            "volume_backend_name": "lab",
            "vendor_name": "Tenon",
            "driver_version": "1",
            "storage_protocol": "iSCSI",
            "total_capacity_gb": _GIGABYTES,
            "free_capacity_gb": _GIGABYTES,
            "reserved_percentage": 0,
            "multiattach": True,
        }
