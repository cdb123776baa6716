// Attention as ONNX models, in each form that onnxruntime offers.

import proto from "onnx-proto";

const { onnx } = proto;
const { FLOAT, INT, INTS } = onnx.AttributeProto.AttributeType;

type Node = proto.onnx.INodeProto;

function model(rank: number, opset: number, node: Node[]): Uint8Array {
  const dim = (name: string): object[] =>
    Array.from({ length: rank }, (_, i) => ({ dimParam: name + i }));
  const tensor = (name: string): object => ({
    name,
    type: { tensorType: { elemType: onnx.TensorProto.DataType.FLOAT, shape: { dim: dim(name) } } },
  });
  return onnx.ModelProto.encode({
    irVersion: 8,
    opsetImport: [{ version: opset }, { domain: "com.microsoft", version: 1 }],
    graph: { name: "attention", node, input: ["q", "k", "v"].map(tensor), output: [tensor("y")] },
  }).finish();
}

const inputs = { input: ["q", "k", "v"], output: ["y"] };
const one = (name: string): object => ({ name, type: INT, i: 1 });

export function models(d: number): Record<string, Uint8Array> {
  const scale = [{ name: "value_float", type: FLOAT, f: 1 / Math.sqrt(d) }];
  return {
    graph: model(3, 17, [
      { opType: "Constant", output: ["scale"], attribute: scale },
      { opType: "Mul", input: ["q", "scale"], output: ["scaled"] },
      {
        opType: "Transpose",
        input: ["k"],
        output: ["kt"],
        attribute: [{ name: "perm", type: INTS, ints: [0, 2, 1] }],
      },
      { opType: "MatMul", input: ["scaled", "kt"], output: ["s"] },
      { opType: "Softmax", input: ["s"], output: ["a"] },
      { opType: "MatMul", input: ["a", "v"], output: ["y"] },
    ]),
    Attention: model(3, 23, [
      { opType: "Attention", ...inputs, attribute: [one("q_num_heads"), one("kv_num_heads")] },
    ]),
    MultiHeadAttention: model(3, 17, [
      {
        opType: "MultiHeadAttention",
        domain: "com.microsoft",
        ...inputs,
        attribute: [one("num_heads")],
      },
    ]),
  };
}
