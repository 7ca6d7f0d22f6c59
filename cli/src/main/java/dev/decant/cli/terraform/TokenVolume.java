package dev.decant.cli.terraform;

/** A bucket that every job mounts, where the refresh tokens that a server rotates outlast the job's own disk. */
final class TokenVolume {
    static final String BUCKET = """

            # Decant keeps rotated OAuth refresh tokens here. Without them, each client must be authorized anew.
            resource "google_storage_bucket" "oauth_tokens" {
              name                        = "${var.project}-${var.name}-tokens"
              location                    = var.region
              uniform_bucket_level_access = true
              public_access_prevention    = "enforced"
            }

            resource "google_storage_bucket_iam_member" "oauth_tokens" {
              bucket = google_storage_bucket.oauth_tokens.name
              role   = "roles/storage.objectUser"
              member = google_service_account.runner.member
            }
            """;

    /** Within a container. */
    static final String MOUNT = """

              env {
                name  = "XDG_STATE_HOME"
                value = "/state"
              }

              volume_mounts {
                name       = "state"
                mount_path = "/state"
              }
            """;

    /** Beside a container. With no cache, it sees at once a token that another job has written. */
    static final String VOLUME = """

            execution_environment = "EXECUTION_ENVIRONMENT_GEN2"

            volumes {
              name = "state"

              gcs {
                bucket        = trimprefix(google_storage_bucket_iam_member.oauth_tokens.bucket, "b/")
                mount_options = ["uid=%d", "metadata-cache-ttl-secs=0"]
              }
            }
            """.formatted(Image.USER_ID);

    private TokenVolume() {}
}
