import { casing } from "../../../provider/aws";

/** Convert nested values between the inputs' spelling and AWS's. */
export const { toAws, fromAws } = casing({
  acceleratorTotalMemoryMib: "AcceleratorTotalMemoryMiB",
  memoryGibPerVcpu: "MemoryGiBPerVCpu",
  memoryMib: "MemoryMiB",
  notificationTargetArn: "NotificationTargetARN",
  roleArn: "RoleARN",
  totalLocalStorageGb: "TotalLocalStorageGB",
  vcpuCount: "VCpuCount",
});
