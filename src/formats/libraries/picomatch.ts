import picomatch from "picomatch";

export default (): typeof picomatch => picomatch;
