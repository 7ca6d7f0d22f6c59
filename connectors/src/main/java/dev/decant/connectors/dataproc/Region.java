package dev.decant.connectors.dataproc;

import com.google.api.services.dataproc.Dataproc;
import com.google.api.services.dataproc.model.Cluster;
import dev.decant.connectors.google.GoogleApi;
import dev.decant.error.DecantException;
import dev.decant.retry.Backoff;
import java.io.InterruptedIOException;
import java.util.Map;
import java.util.function.Predicate;

/** The client of one region's endpoint. */
record Region(Address address, GoogleApi api, Dataproc.Projects projects) {
    static final Map<String, String> LABELS = Map.of("made-by", "decant");

    private static final String EMULATOR = "DATAPROC_EMULATOR_HOST";
    private static final Backoff POLLS = Backoff.ofMillis(50, 5_000);

    static Region of(String text, Map<String, String> environment) {
        return of(Address.parse(text), environment);
    }

    static Region of(Address address, Map<String, String> environment) {
        GoogleApi api = GoogleApi.of("Dataproc", address.place(), EMULATOR, environment);
        Dataproc.Builder client = api.client(Dataproc.Builder::new);
        if (environment.getOrDefault(EMULATOR, "").isEmpty()) {
            client.setRootUrl("https://" + address.region() + "-dataproc.googleapis.com/");
        }
        return new Region(address, api, client.build().projects());
    }

    /** The cluster that the address names. */
    Cluster cluster() {
        return api.callUnless(
                        404,
                        () -> projects.regions()
                                .clusters()
                                .get(address.project(), address.region(), address.requireCluster())
                                .execute())
                .orElseThrow(() -> DecantException.service(
                        address.place(),
                        "there is no such cluster",
                        "one deletes itself when idle; see decant cloud cluster list " + address.of("")));
    }

    /** Asks again, ever less often, until the answer is final. */
    <T> T await(GoogleApi.Call<T> request, Predicate<T> isFinal) throws InterruptedIOException {
        T answer = api.call(request);
        for (int polls = 1; !isFinal.test(answer); polls++) {
            Backoff.sleep(POLLS.after(polls), "Dataproc");
            answer = api.call(request);
        }
        return answer;
    }
}
