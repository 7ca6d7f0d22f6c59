package dev.decant.connectors.dataproc;

import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.Bucket;
import dev.decant.connectors.google.GoogleApi;
import dev.decant.report.Reporter;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The bucket of batches whose address names none. It is sought among the project's own, as anyone may take a name. */
final class StagingBucket {
    private StagingBucket() {}

    static String findOrMake(Address address, Map<String, String> environment, Reporter reporter) {
        GoogleApi api = GoogleApi.of("Cloud Storage", address.place(), "STORAGE_EMULATOR_HOST", environment);
        Storage.Buckets buckets = api.client(Storage.Builder::new).build().buckets();
        String prefix = "decant-" + address.region() + "-";
        List<Bucket> found = api.call(
                        () -> buckets.list(address.project()).setPrefix(prefix).execute())
                .getItems();
        if (found != null && !found.isEmpty()) {
            return found.get(0).getName();
        }
        Bucket bucket = new Bucket()
                .setName(prefix + UUID.randomUUID().toString().replace("-", "").substring(12))
                .setLocation(address.region())
                .setLabels(Region.LABELS)
                .setIamConfiguration(new Bucket.IamConfiguration().setPublicAccessPrevention("enforced"));
        api.callUnless(409, () -> buckets.insert(address.project(), bucket).execute());
        reporter.note("Made the bucket gs://" + bucket.getName() + " for Dataproc's files");
        return bucket.getName();
    }
}
