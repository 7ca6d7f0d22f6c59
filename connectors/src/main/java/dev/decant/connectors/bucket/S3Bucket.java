package dev.decant.connectors.bucket;

import dev.decant.connectors.bucket.ObjectStore.Item;
import dev.decant.error.Place;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;

/** A bucket of S3, or of a server that speaks its protocol. An object's version is its ETag. */
public final class S3Bucket implements Bucket {
    private static final long PART_BYTES = 16L << 20;
    private static final int MOST_PARTS = 10_000;

    /** The answers to a request whose condition does not hold; 409 is for one that overlaps another. */
    private static final Set<Integer> CHANGED = Set.of(404, 409, 412);

    private final String bucket;
    private final S3Api api;

    /** Errors name the place. */
    public S3Bucket(String bucket, Place place, Map<String, String> environment) {
        this.bucket = bucket;
        this.api = S3Api.of(place, environment);
    }

    @Override
    public Optional<Item> find(String key) {
        return describe(key).map(head -> new Item(key, head.contentLength(), head.lastModified(), head.eTag()));
    }

    @Override
    public Page page(String prefix, @Nullable String token, int size) {
        ListObjectsV2Response page = api.call(s3 -> s3.listObjectsV2(list -> list.bucket(bucket)
                .prefix(prefix)
                .delimiter("/")
                .encodingType(EncodingType.URL)
                .maxKeys(size)
                .continuationToken(token)));
        return new Page(
                page.contents().stream()
                        .map(object -> new Item(object.key(), object.size(), object.lastModified(), object.eTag()))
                        .toList(),
                page.commonPrefixes().stream().map(CommonPrefix::prefix).toList(),
                page.nextContinuationToken());
    }

    @Override
    public Optional<InputStream> read(Item item, long offset) {
        String range = offset == 0 ? null : "bytes=" + offset + "-";
        return api.callUnless(
                CHANGED,
                s3 -> s3.getObject(get -> get.bucket(bucket)
                        .key(item.key())
                        .ifMatch(item.version())
                        .range(range)));
    }

    @Override
    public String digestOf(String key) {
        return describe(key).map(head -> head.metadata().get(DIGEST)).orElse("");
    }

    @Override
    public boolean write(String key, Upload upload, String version) throws IOException {
        String ifMatch = version.equals(ABSENT) ? null : version;
        String ifNoneMatch = version.equals(ABSENT) ? "*" : null;
        Map<String, String> metadata = Map.of(DIGEST, upload.digest());
        if (upload.size() <= PART_BYTES) {
            String md5 = upload.md5(0, upload.size());
            return api.callUnless(
                            CHANGED,
                            s3 -> s3.putObject(
                                    put -> put.bucket(bucket)
                                            .key(key)
                                            .metadata(metadata)
                                            .contentMD5(md5)
                                            .ifMatch(ifMatch)
                                            .ifNoneMatch(ifNoneMatch),
                                    body(upload, 0, upload.size())))
                    .isPresent();
        }
        String id = api.call(s3 -> s3.createMultipartUpload(
                        create -> create.bucket(bucket).key(key).metadata(metadata)))
                .uploadId();
        boolean isWritten = false;
        try {
            List<CompletedPart> parts = sendParts(key, upload, id);
            isWritten = api.callUnless(
                            CHANGED,
                            s3 -> s3.completeMultipartUpload(complete -> complete.bucket(bucket)
                                    .key(key)
                                    .uploadId(id)
                                    .multipartUpload(whole -> whole.parts(parts))
                                    .ifMatch(ifMatch)
                                    .ifNoneMatch(ifNoneMatch)))
                    .isPresent();
            return isWritten;
        } finally {
            if (!isWritten) {
                // Parts that are left behind are billed. A refusal must not hide why the upload failed.
                api.callUnless(
                        Set.of(403, 404),
                        s3 -> s3.abortMultipartUpload(
                                abort -> abort.bucket(bucket).key(key).uploadId(id)));
            }
        }
    }

    @Override
    public void delete(Item item) {
        // Few servers besides Amazon's take a condition on a delete.
        if (find(item.key()).filter(now -> now.version().equals(item.version())).isPresent()) {
            api.call(s3 -> s3.deleteObject(delete -> delete.bucket(bucket).key(item.key())));
        }
    }

    @Override
    public void close() {
        api.close();
    }

    private List<CompletedPart> sendParts(String key, Upload upload, String id) throws IOException {
        long partBytes = Math.max(PART_BYTES, upload.size() / MOST_PARTS + 1);
        List<Integer> numbers = IntStream.rangeClosed(1, (int) ((upload.size() - 1) / partBytes + 1))
                .boxed()
                .toList();
        return ParallelRequests.map(numbers, number -> {
            long start = (number - 1) * partBytes;
            long length = Math.min(partBytes, upload.size() - start);
            String md5 = upload.md5(start, length);
            RequestBody body = body(upload, start, length);
            String tag = api.call(s3 -> s3.uploadPart(
                            part -> part.bucket(bucket)
                                    .key(key)
                                    .uploadId(id)
                                    .partNumber(number)
                                    .contentMD5(md5),
                            body))
                    .eTag();
            return CompletedPart.builder().partNumber(number).eTag(tag).build();
        });
    }

    private static RequestBody body(Upload upload, long start, long length) {
        return RequestBody.fromContentProvider(
                ContentStreamProvider.fromInputStreamSupplier(() -> {
                    try {
                        return upload.open(start, length);
                    } catch (IOException failure) {
                        throw new UncheckedIOException(failure);
                    }
                }),
                length,
                "application/octet-stream");
    }

    private Optional<HeadObjectResponse> describe(String key) {
        return api.callUnless(
                Set.of(404), s3 -> s3.headObject(head -> head.bucket(bucket).key(key)));
    }
}
