import { isAwsError } from "../../../../provider/aws";

/** How AWS turns down a call that names a region, an OU or a file that it cannot find. */
export function isRejection(error: unknown): boolean {
  return isAwsError(error, "ValidationError", "InvalidOperationException");
}

/** For `.catch`, where a target that AWS cannot find has nothing to remove. */
export function ifRejected(error: unknown): void {
  if (!isRejection(error)) throw error;
}
