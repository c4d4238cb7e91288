type Numbers = [x64: number | null, arm64: number | null];

/** Ways into the kernel that data analysis never needs, and that most escapes from containers have used. */
const REFUSED: Record<string, Numbers> = {
  ptrace: [101, 117],
  process_vm_readv: [310, 270],
  process_vm_writev: [311, 271],
  pidfd_getfd: [438, 438],
  kcmp: [312, 272],
  unshare: [272, 97],
  setns: [308, 268],
  mount: [165, 40],
  umount2: [166, 39],
  pivot_root: [155, 41],
  chroot: [161, 51],
  open_tree: [428, 428],
  move_mount: [429, 429],
  fsopen: [430, 430],
  fsconfig: [431, 431],
  fsmount: [432, 432],
  fspick: [433, 433],
  mount_setattr: [442, 442],
  open_by_handle_at: [304, 265],
  add_key: [248, 217],
  request_key: [249, 218],
  keyctl: [250, 219],
  bpf: [321, 280],
  perf_event_open: [298, 241],
  userfaultfd: [323, 282],
  io_uring_setup: [425, 425],
  io_uring_enter: [426, 426],
  io_uring_register: [427, 427],
  fanotify_init: [300, 262],
  vmsplice: [278, 75],
  move_pages: [279, 239],
  migrate_pages: [256, 238],
  syslog: [103, 116],
  acct: [163, 89],
  quotactl: [179, 60],
  swapon: [167, 224],
  swapoff: [168, 225],
  reboot: [169, 142],
  kexec_load: [246, 104],
  kexec_file_load: [320, 294],
  init_module: [175, 105],
  finit_module: [313, 273],
  delete_module: [176, 106],
  modify_ldt: [154, null],
  iopl: [172, null],
  ioperm: [173, null],
  // System V objects hold memory that belongs to no process, so no limit would see it.
  shmget: [29, 194],
  msgget: [68, 186],
};
const CLONE: Numbers = [56, 220];
const CLONE3: Numbers = [435, 435];
const SOCKET: Numbers = [41, 198];
const FALLOCATE: Numbers = [285, 47];

const ARCHITECTURES = [0xc000003e, 0xc00000b7] as const;
const X32_CALLS = 0x40000000;
const NEW_NAMESPACE_FLAGS = 0x7e020000;
/** Unix, IPv4, IPv6 and netlink. Others reach rarely used drivers, or past the network namespace as vsock does. */
const SOCKET_FAMILIES = [1, 2, 10, 16];

// Classic BPF, which reads a struct seccomp_data.
type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, operand: number];
const [CALL_NUMBER, ARCHITECTURE, FIRST_ARGUMENT] = [0, 4, 16];
const [EQUALS, AT_LEAST, HAS_ANY_BIT] = [0x15, 0x35, 0x45];
const [EPERM, ENOSYS, EOPNOTSUPP, EAFNOSUPPORT] = [1, 38, 95, 97];

const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
const failWith = (errno: number): Instruction => [0x06, 0, 0, 0x00050000 | errno];

/** Each branch must end by returning. */
function when(test: number, operand: number | null, ...branch: Instruction[]): Instruction[] {
  return operand === null ? [] : [[test, 0, branch.length, operand], ...branch];
}

function rulesFor(column: 0 | 1): Instruction[] {
  const allowedFamilies = SOCKET_FAMILIES.flatMap((family) => when(EQUALS, family, ALLOW));
  return [
    load(CALL_NUMBER),
    ...when(AT_LEAST, X32_CALLS, failWith(ENOSYS)),
    ...Object.values(REFUSED).flatMap((numbers) => when(EQUALS, numbers[column], failWith(EPERM))),
    // A filter cannot read clone3's flags. Told that it does not exist, the C library uses clone.
    ...when(EQUALS, CLONE3[column], failWith(ENOSYS)),
    // It could fill a disk between two looks of the watchdog. Callers fall back on writing.
    ...when(EQUALS, FALLOCATE[column], failWith(EOPNOTSUPP)),
    ...when(
      EQUALS,
      CLONE[column],
      load(FIRST_ARGUMENT),
      ...when(HAS_ANY_BIT, NEW_NAMESPACE_FLAGS, failWith(EPERM)),
      ALLOW,
    ),
    ...when(EQUALS, SOCKET[column], load(FIRST_ARGUMENT), ...allowedFamilies, failWith(EAFNOSUPPORT)),
    ALLOW,
  ];
}

/** One program for x86-64 and ARM64, since a Docker daemon may run on either. Any other calling convention fails. */
export function seccompFilter(): Buffer {
  const program = [
    load(ARCHITECTURE),
    ...when(EQUALS, ARCHITECTURES[0], ...rulesFor(0)),
    ...when(EQUALS, ARCHITECTURES[1], ...rulesFor(1)),
    failWith(ENOSYS),
  ];
  const bytes = Buffer.alloc(program.length * 8);
  for (const [index, [code, skipIfTrue, skipIfFalse, operand]] of program.entries()) {
    bytes.writeUInt16LE(code, index * 8);
    bytes.writeUInt8(skipIfTrue, index * 8 + 2);
    bytes.writeUInt8(skipIfFalse, index * 8 + 3);
    bytes.writeUInt32LE(operand, index * 8 + 4);
  }
  return bytes;
}
