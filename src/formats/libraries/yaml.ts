import { CORE_SCHEMA, loadAll, mergeTag, YAMLException } from "js-yaml";

const library = { loadAll, schema: CORE_SCHEMA.withTags(mergeTag), YAMLException };

export default (): typeof library => library;
