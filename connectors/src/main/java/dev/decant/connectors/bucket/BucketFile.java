package dev.decant.connectors.bucket;

import dev.decant.connectors.bucket.ObjectStore.Item;
import dev.decant.error.Place;
import dev.decant.source.FileSearch;
import dev.decant.source.transfer.Listing;
import dev.decant.source.transfer.RemoteFile;
import java.io.IOException;
import java.util.Optional;

/** An object as an input. While the listing shows the version that is kept, it costs no request. */
record BucketFile(String name, String identity, BucketNode node) implements RemoteFile {
    @Override
    public Optional<Listing> listing() {
        return Optional.of(new Listing(node.item().size(), node.item().modified()));
    }

    @Override
    public Transfer open(long offset, String version) throws IOException {
        Optional<Transfer> listed = transfer(node.item(), offset, version);
        if (listed.isPresent()) {
            return listed.get();
        }
        Item present = node.bucket().find(node.item().key()).orElseThrow(() -> FileSearch.noSuchFile(Place.of(name)));
        return transfer(present, offset, version).orElseThrow(() -> new IOException("the file keeps changing"));
    }

    @Override
    public Optional<Transfer> openUnless(String version) throws IOException {
        return node.item().version().equals(version) ? Optional.empty() : Optional.of(open(0, UNKNOWN_VERSION));
    }

    private Optional<Transfer> transfer(Item item, long offset, String version) throws IOException {
        long start = item.version().equals(version) && offset < item.size() ? offset : 0;
        return node.bucket().read(item, start).map(bytes -> new Transfer(bytes, start, item.size(), item.version()));
    }
}
